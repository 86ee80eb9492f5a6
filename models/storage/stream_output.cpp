#include "storage/stream_output.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "storage/compression/frame_encoder.h"
#include "storage/output_file.h"

#include <QFileInfo>

#include <deque>
#include <future>

namespace riffle {

/// Cuts bytes into frames, compresses those side by side and writes them in order.
class FrameWriter
{
public:
    FrameWriter(OutputFile &file, Codec codec, std::size_t threads)
        : m_file(file)
        , m_codec(codec)
        , m_memory(bytesPerFrame, bytesPerFrame * (threads + 1))
    {
    }

    void write(std::string_view bytes)
    {
        while (!bytes.empty()) {
            if (m_filling->plain.size() == frameSize)
                send();
            const std::string_view part = bytes.substr(0, frameSize - m_filling->plain.size());
            m_filling->plain.append(part);
            bytes.remove_prefix(part.size());
        }
    }

    void finish()
    {
        send();
        while (!m_sent.empty())
            storeOldest();
    }

private:
    static constexpr std::size_t frameSize = MiB;
    static constexpr std::size_t bytesPerFrame = 3 * MiB;

    struct Frame
    {
        Bytes plain;
        FrameEncoder encoder;
        std::future<std::string_view> packed; ///< Last, so that it is awaited before the rest goes.
    };

    void send()
    {
        m_filling->packed =
            std::async(std::launch::async, [frame = m_filling.get(), codec = m_codec] {
                return frame->encoder.encode(codec, asText(frame->plain));
            });
        m_sent.push_back(std::move(m_filling));
        const bool full = m_sent.size() >= m_memory.bytes() / bytesPerFrame;
        m_filling = full ? storeOldest() : std::make_unique<Frame>();
    }

    std::unique_ptr<Frame> storeOldest()
    {
        std::unique_ptr<Frame> frame = std::move(m_sent.front());
        m_sent.pop_front();
        m_file.write(frame->packed.get());
        frame->plain.clear();
        return frame;
    }

    OutputFile &m_file;
    Codec m_codec;
    Reservation m_memory;
    std::unique_ptr<Frame> m_filling = std::make_unique<Frame>();
    std::deque<std::unique_ptr<Frame>> m_sent;
};

class StreamOutput::Private
{
public:
    Private(const QString &path, bool overwrite)
        : file(path, overwrite)
    {
    }

    void flush()
    {
        file.write(asText(gathered));
        gathered.clear();
    }

    OutputFile file;
    Bytes gathered;
    std::optional<FrameWriter> frames;
};

bool canBeWrittenTwice(const QString &path)
{
    const QFileInfo file(path);
    return path != u"-" && (file.isFile() || !file.exists());
}

StreamOutput::StreamOutput(const QString &path, bool overwrite, Job &job)
{
    const Codec codec = codecOfName(path);
    requireWritable(codec, path);
    d = std::make_unique<Private>(path, overwrite);
    if (codec != Codec::None)
        d->frames.emplace(d->file, codec, job.threads());
}

StreamOutput::~StreamOutput() = default;

void StreamOutput::write(std::string_view bytes)
{
    constexpr std::size_t worthACall = 64 * KiB;
    if (d->frames) {
        d->frames->write(bytes);
    } else if (bytes.size() >= worthACall) {
        d->flush();
        d->file.write(bytes);
    } else {
        d->gathered.append(bytes);
        if (d->gathered.size() >= 4 * worthACall)
            d->flush();
    }
}

void StreamOutput::commit()
{
    if (d->frames)
        d->frames->finish();
    d->flush();
    d->file.commit();
}

} // namespace riffle

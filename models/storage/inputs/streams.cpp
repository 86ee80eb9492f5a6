#include "storage/inputs/streams.h"

#include "core/buffer.h"
#include "core/resources.h"

namespace riffle {

std::size_t readFully(Stream &stream, std::span<char> out)
{
    std::size_t done = 0;
    while (done < out.size()) {
        const std::size_t count = stream.read(out.subspan(done));
        if (count == 0)
            break;
        done += count;
    }
    return done;
}

std::uint64_t readThrough(Input &input, Job &job, std::uint64_t offset,
                          const std::function<void(std::string_view)> &take)
{
    const std::unique_ptr<Stream> stream = input.open(job, offset);
    Bytes piece(256 * KiB);
    while (const std::size_t count = stream->read(piece)) {
        offset += count;
        job.checkpoint();
        job.report(offset, input.estimatedSize());
        if (take)
            take({piece.data(), count});
    }
    return offset;
}

std::uint64_t measuredSize(Input &input, Job &job)
{
    const std::optional<std::uint64_t> size = input.size();
    return size ? *size : readThrough(input, job, 0);
}

double Cursor::fraction() const
{
    const std::uint64_t size = m_input->estimatedSize();
    return size == 0 ? 0 : std::min(1.0, double(m_position) / double(size));
}

void Cursor::seek(std::uint64_t position)
{
    if (position != m_position)
        m_stream.reset();
    m_position = position;
}

std::size_t Cursor::read(std::span<char> out, Job &job)
{
    if (!m_stream || m_streamsJob != &job)
        m_stream = m_input->open(job, m_position);
    m_streamsJob = &job;
    const std::size_t count = m_stream->read(out);
    m_position += count;
    return count;
}

} // namespace riffle

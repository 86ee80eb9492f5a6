#include "storage/inputs/spool.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "storage/cache.h"
#include "storage/disk_space.h"
#include "storage/inputs/streams.h"
#include "storage/spill_file.h"

#include <QHash>

namespace riffle {

namespace {

constexpr std::size_t spoolStep = 256 * KiB;

/// The first bytes of some content: a few in memory, the rest on disk. One thread appends while
/// any number read.
class Copy
{
public:
    explicit Copy(std::optional<std::uint64_t> limit)
        : m_limit(limit)
    {
    }

    std::uint64_t size() const { return m_size; }

    bool isFull()
    {
        if (m_size < inMemory)
            return false;
        if (!m_limit)
            m_limit = freeSpace(resources().spillFolder).value_or(0) / 4;
        return m_size >= *m_limit || CacheShare::isExhausted();
    }

    void append(std::string_view bytes)
    {
        const std::string_view first = bytes.substr(0, inMemory - m_head.size());
        if (!first.empty()) {
            const std::scoped_lock lock(m_headMutex);
            m_head.append(first);
        }
        if (first.size() < bytes.size()) {
            if (!m_rest)
                m_rest.emplace();
            m_rest->append(bytes.substr(first.size()));
            m_share.add(bytes.size() - first.size());
        }
        m_size += bytes.size();
    }

    /// Some of the bytes at an offset below size().
    std::size_t read(std::uint64_t offset, std::span<char> out) const
    {
        out = out.first(std::min<std::uint64_t>(out.size(), m_size - offset));
        if (offset >= inMemory) {
            m_rest->readAt(offset - inMemory, out);
            return out.size();
        }
        const std::scoped_lock lock(m_headMutex);
        return asText(m_head).copy(out.data(), out.size(), offset);
    }

private:
    static constexpr std::size_t inMemory = MiB;

    std::optional<std::uint64_t> m_limit;
    mutable std::mutex m_headMutex;
    Bytes m_head;
    std::optional<SpillFile> m_rest;
    CacheShare m_share;
    std::atomic<std::uint64_t> m_size = 0;
};

/// A decoder, and how many bytes it has given.
struct Decoding
{
    std::unique_ptr<Decoder> decoder;
    std::uint64_t position = 0;
};

/// One decoder shared by all readers, and the copy of what it gave.
class Spool
{
public:
    Spool(MakeDecoder make, const Spooling &spooling, bool repeatable)
        : m_make(std::move(make))
        , m_repeatable(repeatable)
        , m_copy(spooling.limit)
        , m_size(spooling.size.value_or(unknown))
    {
    }

    std::optional<std::uint64_t> size() const
    {
        return m_size == unknown ? std::nullopt : std::optional(m_size.load());
    }
    std::uint64_t estimatedSize() const { return size().value_or(m_estimate); }

    /// Some bytes at `offset`, or 0 at the end. `own` serves the reader where the copy cannot.
    std::size_t read(std::uint64_t offset, std::span<char> out, Decoding &own, Job &job)
    {
        for (;; job.checkpoint()) {
            if (offset < m_copy.size())
                return m_copy.read(offset, out);
            if (m_complete)
                return 0;
            if (const auto count = m_full ? step(own, offset, out, job) : extend(offset, out, job))
                return *count;
        }
    }

private:
    static constexpr std::uint64_t unknown = UINT64_MAX;

    /// Adds to the copy, and returns a count if that also answered the request.
    std::optional<std::size_t> extend(std::uint64_t offset, std::span<char> out, Job &job)
    {
        const std::unique_lock lock(m_mutex, std::chrono::milliseconds(50));
        if (!lock || m_full || m_complete || offset < m_copy.size())
            return std::nullopt;
        if (m_failure)
            std::rethrow_exception(m_failure);

        const bool direct = offset == m_copy.size() && out.size() >= 16 * KiB;
        Bytes spare(direct ? 0 : spoolStep);
        const std::span<char> room = direct ? out : std::span<char>(spare);
        const std::optional<std::size_t> count = step(m_shared, m_copy.size(), room, job);
        if (!count)
            return std::nullopt;
        keep({room.data(), *count});
        m_complete = *count == 0;
        if (m_complete || m_full)
            m_shared = {};
        return direct ? count : std::nullopt;
    }

    void keep(std::string_view bytes)
    {
        try {
            m_copy.append(bytes);
            m_full = m_repeatable && m_copy.isFull();
        } catch (const Error &) {
            // Only a pipe cannot do without its copy.
            m_full = m_repeatable;
            if (!m_repeatable)
                std::rethrow_exception(m_failure = std::current_exception());
        }
    }

    /// Decodes one piece: into `out` once the decoder has come to `offset`, else on the way there.
    std::optional<std::size_t> step(Decoding &decoding, std::uint64_t offset, std::span<char> out,
                                    Job &job)
    {
        // A decoder that throws is not put back.
        Decoding taken = decoding.decoder ? std::move(decoding) : Decoding{m_make(), 0};
        Bytes skipped(std::min<std::uint64_t>(offset - taken.position, spoolStep));
        if (!skipped.empty())
            job.report(taken.position, offset);
        const auto count = taken.decoder->decode(skipped.empty() ? out : std::span(skipped), job);
        taken.position += count.value_or(0);
        if (count == 0U)
            m_size = taken.position;
        else if (const double fraction = taken.decoder->fraction(); fraction > 0)
            m_estimate = std::uint64_t(double(taken.position) / fraction);
        decoding = std::move(taken);
        return skipped.empty() || count == 0U ? count : std::nullopt;
    }

    MakeDecoder m_make;
    bool m_repeatable;
    Copy m_copy;
    std::timed_mutex m_mutex;
    Decoding m_shared;
    std::exception_ptr m_failure;
    std::atomic<bool> m_complete = false;
    std::atomic<bool> m_full = false;
    std::atomic<std::uint64_t> m_size;
    std::atomic<std::uint64_t> m_estimate = 0;
};

class SpooledInput final : public InputWithOrigin
{
public:
    SpooledInput(std::shared_ptr<Spool> spool, Origin origin, bool live)
        : InputWithOrigin(std::move(origin))
        , m_spool(std::move(spool))
        , m_live(live)
    {
    }

    std::optional<std::uint64_t> size() const override { return m_spool->size(); }
    std::uint64_t estimatedSize() const override { return m_spool->estimatedSize(); }
    bool isLive() const override { return m_live; }

    std::unique_ptr<Stream> open(Job &job, std::uint64_t offset) override
    {
        return streamOf([spool = m_spool, live = m_live, &job, offset,
                         own = Decoding()](std::span<char> out) mutable {
            std::size_t done = 0;
            while (done < out.size()) {
                const std::size_t count = spool->read(offset, out.subspan(done), own, job);
                offset += count;
                done += count;
                if (count == 0 || live)
                    break;
            }
            return done;
        });
    }

private:
    std::shared_ptr<Spool> m_spool;
    bool m_live;
};

class PipeDecoder final : public Decoder
{
public:
    explicit PipeDecoder(File pipe)
        : m_pipe(std::move(pipe))
    {
    }
    std::optional<std::size_t> decode(std::span<char> out, Job &) override
    {
        return m_pipe.readSome(out);
    }

private:
    File m_pipe;
};

std::shared_ptr<Spool> spoolOfPipe(File pipe)
{
    static std::mutex mutex;
    static QHash<QByteArray, std::weak_ptr<Spool>> open;
    static std::shared_ptr<Spool> standardInput;

    const std::scoped_lock lock(mutex);
    const QByteArray identity = pipe.status().identity;
    std::shared_ptr<Spool> spool = open.value(identity).lock();
    if (spool)
        return spool;
    const auto takePipe = [file = std::make_shared<File>(std::move(pipe))] {
        return std::make_unique<PipeDecoder>(std::move(*file));
    };
    spool = std::make_shared<Spool>(takePipe, Spooling(), false);
    open.insert(identity, spool);
    // A named pipe can be fed again; standard input comes but once.
    if (File::statusOf(QStringLiteral("-")).value_or(FileStatus()).identity == identity)
        standardInput = spool;
    return spool;
}

} // namespace

std::shared_ptr<Input> spooledInput(MakeDecoder make, Origin origin, const Spooling &spooling)
{
    return std::make_shared<SpooledInput>(std::make_shared<Spool>(std::move(make), spooling, true),
                                          std::move(origin), spooling.live);
}

std::shared_ptr<Input> pipeInput(File pipe, Origin origin, bool live)
{
    return std::make_shared<SpooledInput>(spoolOfPipe(std::move(pipe)), std::move(origin), live);
}

} // namespace riffle

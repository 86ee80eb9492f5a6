#include "storage/compression/inflate.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "core/wording.h"
#include "storage/inputs/streams.h"
#include "storage/spill_file.h"

#include <isa-l/igzip_lib.h>

#include <map>

namespace riffle {

namespace {

/// All that inflating needs to go on from some place. ISA-L's state holds its window, and points
/// to nothing but the buffers of the current call, so a plain copy is a restart point.
struct InflateState
{
    inflate_state isal;
    std::uint64_t consumed;
    std::uint64_t produced;
    bool inHeader;
};

/// Restart points take 85 kB each, so they are kept on disk.
class RestartPoints
{
public:
    void passing(const InflateState &state)
    {
        if (state.produced < m_due)
            return;
        const std::scoped_lock lock(m_mutex);
        m_due = state.produced + restartSpacing;
        try {
            if (!m_file)
                m_file.emplace();
            const auto *bytes = reinterpret_cast<const char *>(&state);
            const std::uint64_t stored = m_file->append({bytes, sizeof state});
            m_stored.emplace(state.produced, stored);
        } catch (const Error &) {
            // With no room for them, jumps are slower but still right.
            m_due = UINT64_MAX;
        }
    }

    /// The target of one jump is often near that of the next, as among the members of a tar.
    void jumpedTo(const InflateState &state)
    {
        const std::scoped_lock lock(m_mutex);
        m_lastJump = std::make_unique<InflateState>(state);
    }

    /// Moves a state that is at the start to the last point that is not past `offset`.
    void approach(std::uint64_t offset, InflateState &state) const
    {
        const std::scoped_lock lock(m_mutex);
        if (m_lastJump && m_lastJump->produced <= offset)
            state = *m_lastJump;
        auto point = m_stored.upper_bound(offset);
        if (point != m_stored.begin() && (--point)->first > state.produced)
            m_file->readAt(point->second, {reinterpret_cast<char *>(&state), sizeof state});
    }

private:
    mutable std::mutex m_mutex;
    std::atomic<std::uint64_t> m_due = restartSpacing;
    std::optional<SpillFile> m_file;
    std::map<std::uint64_t, std::uint64_t> m_stored;
    std::unique_ptr<InflateState> m_lastJump;
};

/// What the streams of one input share.
struct Deflated
{
    std::shared_ptr<Input> packed;
    QString name;
    std::optional<Checksum> checksum;
    RestartPoints points{};
    std::atomic<double> ratio = 0;
    std::atomic<bool> measured = false;
    std::atomic<std::uint64_t> size = 0;
};

class InflateStream final : public Stream
{
public:
    InflateStream(std::shared_ptr<Deflated> source, Job &job, std::uint64_t offset)
        : m_source(std::move(source))
        , m_job(job)
    {
        beginMember();
        m_source->points.approach(offset, m_state);
        m_packed = m_source->packed->open(job, m_state.consumed);
        if (m_state.produced < offset)
            skipTo(offset);
    }

    std::size_t read(std::span<char> out) override
    {
        std::size_t done = 0;
        while (done < out.size() && !m_ended) {
            if (done > 0 && m_unread.empty() && m_source->packed->isLive())
                break;
            if (m_state.isal.block_state == ISAL_BLOCK_FINISH)
                leaveMember();
            else if (m_state.inHeader)
                skipHeader();
            else
                done += inflate(out.subspan(done));
        }
        return done;
    }

private:
    void beginMember()
    {
        isal_inflate_init(&m_state.isal);
        m_state.isal.crc_flag = m_source->checksum ? ISAL_GZIP_NO_HDR : ISAL_GZIP_NO_HDR_VER;
        m_state.inHeader = !m_source->checksum;
    }

    void skipTo(std::uint64_t offset)
    {
        const bool far = offset - m_state.produced > 2 * restartSpacing;
        Bytes skipped(256 * KiB);
        while (m_state.produced < offset && !m_ended) {
            m_job.checkpoint();
            if (far)
                m_job.report(m_state.produced, offset);
            read({skipped.data(),
                  std::min<std::uint64_t>(skipped.size(), offset - m_state.produced)});
        }
        m_source->points.jumpedTo(m_state);
    }

    /// False at the end of the packed bytes. Reads start small, since many stop after the head.
    bool fill()
    {
        if (m_unread.empty()) {
            m_buffer.resize(std::clamp(m_buffer.size() * 4, 4 * KiB, 128 * KiB));
            m_unread = {m_buffer.data(), m_packed->read(m_buffer)};
        }
        return !m_unread.empty();
    }

    void consume(std::size_t count)
    {
        m_unread = m_unread.subspan(count);
        m_state.consumed += count;
    }

    unsigned takeByte()
    {
        if (!fill())
            throw truncatedFile(m_source->name);
        const auto byte = std::uint8_t(m_unread.front());
        consume(1);
        return byte;
    }

    /// ISA-L misreads a header with several optional parts when it is split between two calls.
    void skipHeader()
    {
        enum Flag : std::uint8_t { HeaderCrc = 2, Extra = 4, Name = 8, Comment = 16 };
        const auto skip = [this](unsigned count) {
            while (count-- > 0)
                takeByte();
        };
        if (takeByte() != 0x1f || takeByte() != 0x8b || takeByte() != 8)
            throw damagedFile(m_source->name, tr("a part of it is not gzip data"));
        const unsigned flags = takeByte();
        skip(6);
        if (flags & Extra) {
            const unsigned low = takeByte();
            skip(low | takeByte() << 8U);
        }
        for (const Flag text : {Name, Comment}) {
            while ((flags & text) && takeByte() != 0) {
            }
        }
        skip(flags & HeaderCrc ? 2 : 0);
        m_state.inHeader = false;
    }

    std::size_t inflate(std::span<char> out)
    {
        inflate_state &isal = m_state.isal;
        out = out.first(std::min(out.size(), 4 * MiB));
        isal.next_in = reinterpret_cast<std::uint8_t *>(m_unread.data());
        isal.avail_in = std::uint32_t(m_unread.size());
        isal.next_out = reinterpret_cast<std::uint8_t *>(out.data());
        isal.avail_out = std::uint32_t(out.size());
        const int code = isal_inflate(&isal);
        if (code == ISAL_INCORRECT_CHECKSUM)
            throw wrongChecksum(m_source->name);
        if (code < 0)
            throw damagedFile(m_source->name, tr("its compressed data is not valid"));

        const std::size_t count = out.size() - isal.avail_out;
        consume(m_unread.size() - isal.avail_in);
        m_state.produced += count;
        if (const std::optional<Checksum> &expected = m_source->checksum)
            verify(*expected);
        if (count > 0) {
            m_source->ratio = double(m_state.produced) / double(m_state.consumed);
            m_source->points.passing(m_state);
        } else if (isal.block_state != ISAL_BLOCK_FINISH && !fill()) {
            throw truncatedFile(m_source->name);
        }
        return count;
    }

    void verify(const Checksum &expected) const
    {
        const bool whole = m_state.produced == expected.size;
        if (m_state.produced > expected.size || (whole && m_state.isal.crc != expected.crc)
            || (!whole && m_state.isal.block_state == ISAL_BLOCK_FINISH))
            throw wrongChecksum(m_source->name);
    }

    /// Another member may follow, or the zeros with which some programs fill a block.
    void leaveMember()
    {
        while (!m_source->checksum && fill()) {
            if (m_unread.front() != 0) {
                beginMember();
                return;
            }
            consume(1);
        }
        m_ended = true;
        m_source->size = m_state.produced;
        m_source->measured = true;
    }

    std::shared_ptr<Deflated> m_source;
    Job &m_job;
    std::unique_ptr<Stream> m_packed;
    Bytes m_buffer;
    std::span<char> m_unread;
    InflateState m_state{};
    bool m_ended = false;
};

class InflatedInput final : public InputWithOrigin
{
public:
    InflatedInput(std::shared_ptr<Input> packed, Origin origin, std::optional<Checksum> checksum)
        : InputWithOrigin(std::move(origin))
        , m_source(std::make_shared<Deflated>())
    {
        m_source->packed = std::move(packed);
        m_source->name = displayName();
        m_source->checksum = checksum;
    }

    std::optional<std::uint64_t> size() const override
    {
        if (m_source->checksum)
            return m_source->checksum->size;
        return m_source->measured ? std::optional(m_source->size.load()) : std::nullopt;
    }
    std::uint64_t estimatedSize() const override
    {
        const auto packed = double(m_source->packed->estimatedSize());
        return size().value_or(std::uint64_t(packed * std::max(m_source->ratio.load(), 1.0)));
    }
    bool isLive() const override { return m_source->packed->isLive(); }
    std::unique_ptr<Stream> open(Job &job, std::uint64_t offset) override
    {
        return std::make_unique<InflateStream>(m_source, job, offset);
    }

private:
    std::shared_ptr<Deflated> m_source;
};

} // namespace

std::shared_ptr<Input> inflatedInput(std::shared_ptr<Input> packed, Origin origin,
                                     std::optional<Checksum> checksum)
{
    return std::make_shared<InflatedInput>(std::move(packed), std::move(origin), checksum);
}

} // namespace riffle

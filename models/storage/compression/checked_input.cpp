#include "storage/compression/checked_input.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "storage/inputs/streams.h"

#include <isa-l/crc.h>

namespace riffle {

namespace {

/// All streams add to one sum, so each byte is summed once however the reads overlap.
class CheckedInput final : public InputWithOrigin, public std::enable_shared_from_this<CheckedInput>
{
public:
    CheckedInput(std::shared_ptr<Input> content, Checksum expected)
        : InputWithOrigin(Origin::derivedFrom(content, "checked"))
        , m_content(std::move(content))
        , m_expected(expected)
    {
    }

    std::optional<std::uint64_t> size() const override { return m_expected.size; }

    std::unique_ptr<Stream> open(Job &job, std::uint64_t offset) override
    {
        offset = std::min(offset, m_expected.size);
        catchUp(offset, job);
        return streamOf([self = shared_from_this(), stream = m_content->open(job, offset),
                         offset](std::span<char> out) mutable {
            const std::size_t count = readFully(*stream, out);
            self->add(offset, out.first(count), count < out.size());
            offset += count;
            return count;
        });
    }

private:
    void catchUp(std::uint64_t target, Job &job)
    {
        std::uint64_t offset = m_summed;
        if (offset >= target)
            return;
        const std::unique_ptr<Stream> stream = m_content->open(job, offset);
        Bytes piece(256 * KiB);
        while (offset < target) {
            job.checkpoint();
            const std::size_t count = readFully(*stream, piece);
            add(offset, {piece.data(), count}, count < piece.size());
            offset += count;
        }
    }

    void add(std::uint64_t offset, std::span<const char> bytes, bool last)
    {
        const std::scoped_lock lock(m_mutex);
        const std::uint64_t end = offset + bytes.size();
        if (end > m_summed) {
            const auto *fresh = reinterpret_cast<const unsigned char *>(&bytes[m_summed - offset]);
            m_crc = crc32_gzip_refl(m_crc, fresh, end - m_summed);
            m_summed = end;
        }
        if ((last || end >= m_expected.size) && (end != m_expected.size || m_crc != m_expected.crc))
            throw wrongChecksum(displayName());
    }

    std::shared_ptr<Input> m_content;
    Checksum m_expected;
    std::mutex m_mutex;
    std::atomic<std::uint64_t> m_summed = 0;
    std::uint32_t m_crc = 0;
};

} // namespace

std::shared_ptr<Input> checkedInput(std::shared_ptr<Input> content, Checksum expected)
{
    return std::make_shared<CheckedInput>(std::move(content), expected);
}

} // namespace riffle

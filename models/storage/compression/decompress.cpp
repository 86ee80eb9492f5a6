#include "storage/compression/decompress.h"

#include "core/resources.h"
#include "core/wording.h"
#include "storage/archive.h"
#include "storage/compression/codec.h"
#include "storage/compression/inflate.h"
#include "storage/compression/library_reader.h"
#include "storage/open_input.h"

#include <archive.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace riffle {

namespace {

/// libarchive can do this too, but with one more copy, and it misses a cut between two blocks.
class ZstdDecoder final : public Decoder
{
public:
    explicit ZstdDecoder(std::shared_ptr<Input> input)
        : m_cursor(std::move(input))
    {
    }

    std::optional<std::size_t> decode(std::span<char> out, Job &job) override
    {
        const QString name = m_cursor.input().displayName();
        if (m_in.pos == m_in.size && !m_holdsMore) {
            m_in = {m_buffer.data(), m_cursor.read(m_buffer, job), 0};
            if (m_in.size == 0 && m_inFrame)
                throw truncatedFile(name);
            if (m_in.size == 0)
                return 0;
        }
        ZSTD_outBuffer room{out.data(), out.size(), 0};
        const std::size_t code = ZSTD_decompressStream(m_context.get(), &room, &m_in);
        if (ZSTD_getErrorCode(code) == ZSTD_error_frameParameter_windowTooLarge) {
            throw Error({.file = name}, tr("The file was compressed with a window above 128 MiB."),
                        tr("Unpack it with “zstd -d --long=31”, and open the result."));
        }
        if (ZSTD_isError(code))
            throw damagedFile(name, QString::fromUtf8(ZSTD_getErrorName(code)).toLower());
        m_inFrame = code != 0;
        m_holdsMore = m_inFrame && room.pos == room.size;
        return room.pos > 0 ? std::optional(room.pos) : std::nullopt;
    }

    double fraction() const override
    {
        const auto read = double(m_cursor.position());
        return m_cursor.fraction() * (read - double(m_in.size - m_in.pos)) / read;
    }

private:
    Cursor m_cursor;
    std::shared_ptr<ZSTD_DCtx> m_context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    Bytes m_buffer{128 * KiB};
    ZSTD_inBuffer m_in{};
    bool m_inFrame = false;
    bool m_holdsMore = false;
};

std::unique_ptr<Decoder> decoderFor(Codec codec, const std::shared_ptr<Input> &input)
{
    if (codec == Codec::Zstd)
        return std::make_unique<ZstdDecoder>(input);
    LibraryReader::Support filter = archive_read_support_filter_compress;
    if (codec == Codec::Bzip2)
        filter = archive_read_support_filter_bzip2;
    else if (codec == Codec::Xz)
        filter = archive_read_support_filter_xz;
    return std::make_unique<LibraryReader>(input, archive_read_support_format_raw, filter);
}

} // namespace

std::shared_ptr<Input> decompressed(std::shared_ptr<Input> input, Job &job)
{
    for (int depth = 0;; ++depth) {
        const Codec codec = codecOfContent(readHead(*input, job, 16).toStdString());
        if (codec == Codec::None)
            return input;
        if (depth == deepestNesting)
            throw nestedTooDeeply(input->displayName());
        Origin origin = Origin::derivedFrom(input, "unpacked");
        origin.fileName = withoutCompressionEnding(origin.fileName);
        if (codec == Codec::Gzip) {
            input = inflatedInput(input, std::move(origin));
        } else {
            input = spooledInput([codec, input] { return decoderFor(codec, input); },
                                 std::move(origin), {.live = input->isLive()});
        }
    }
}

Error nestedTooDeeply(const QString &name)
{
    return {{.file = name},
            tr("Archives or compressed files lie more than %1 deep inside one another.")
                .arg(deepestNesting),
            tr("Unpack the outer ones first.")};
}

} // namespace riffle

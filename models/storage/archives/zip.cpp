// libarchive reads zip files too, but inflates at a third of ISA-L's speed, cannot start in the
// middle of a member and lacks Deflate64. So the directory is read here, and only rare methods
// are left to it.

#include "core/resources.h"
#include "core/wording.h"
#include "storage/archives/entry.h"
#include "storage/compression/checked_input.h"
#include "storage/compression/deflate64.h"
#include "storage/compression/library_reader.h"
#include "storage/inputs/file_input.h"

#include <QtEndian>

#include <archive.h>

namespace riffle {

namespace {

/// Bytes of a zip structure, with its little-endian numbers.
class ZipRecord
{
public:
    ZipRecord(Input &zip, Stream &stream, std::size_t size)
        : m_bytes(qsizetype(size), '\0')
    {
        if (readFully(stream, {m_bytes.data(), size}) < size)
            throw truncatedFile(zip.displayName());
    }
    ZipRecord(Input &zip, Job &job, std::uint64_t offset, std::size_t size)
        : ZipRecord(zip, *zip.open(job, offset), size)
    {
    }

    const QByteArray &bytes() const { return m_bytes; }
    std::uint16_t u16(qsizetype at) const { return number<quint16>(at); }
    std::uint32_t u32(qsizetype at) const { return number<quint32>(at); }
    std::uint64_t u64(qsizetype at) const { return number<quint64>(at); }

private:
    /// 0 outside the record.
    template<typename Number>
    Number number(qsizetype at) const
    {
        const bool inside = at >= 0 && at + qsizetype(sizeof(Number)) <= m_bytes.size();
        return inside ? qFromLittleEndian<Number>(m_bytes.constData() + at) : 0;
    }

    QByteArray m_bytes;
};

struct ZipDirectory
{
    std::uint64_t offset;
    std::uint64_t size;
};

/// What an end record says, if its directory lies right before it.
std::optional<ZipDirectory> directoryOf(const ZipRecord &tail, qsizetype at,
                                        std::uint64_t tailOffset)
{
    constexpr std::uint32_t zip64Locator = 0x07064b50;
    const std::uint64_t endOffset = tailOffset + std::uint64_t(at);
    ZipDirectory directory{tail.u32(at + 16), tail.u32(at + 12)};
    std::uint64_t directoryEnd = endOffset;
    if (tail.u32(at - 20) == zip64Locator) {
        directoryEnd = tail.u64(at - 12);
        if (directoryEnd < tailOffset || directoryEnd > endOffset)
            return std::nullopt;
        const auto end64 = qsizetype(directoryEnd - tailOffset);
        directory = {tail.u64(end64 + 48), tail.u64(end64 + 40)};
    }
    if (directory.offset > directoryEnd || directoryEnd - directory.offset != directory.size)
        return std::nullopt;
    return directory;
}

ZipDirectory findDirectory(Input &zip, Job &job)
{
    const QByteArray endMark = "PK\5\6";
    const std::uint64_t size = measuredSize(zip, job);
    // A comment may follow the end record, and now and then a whole other file does.
    for (const std::size_t reach : {66 * KiB, 16 * MiB}) {
        const std::uint64_t start = size - std::min<std::uint64_t>(size, reach);
        const ZipRecord tail(zip, job, start, size - start);
        for (qsizetype at = tail.bytes().size() - 22; at >= 0; --at) {
            at = tail.bytes().lastIndexOf(endMark, at);
            if (const auto directory = at < 0 ? std::nullopt : directoryOf(tail, at, start))
                return *directory;
        }
    }
    throw damagedFile(zip.displayName(), tr("it is cut short, or one part of a split archive"));
}

struct ZipMember
{
    std::uint64_t headerOffset;
    std::uint64_t packedSize;
    Checksum checksum;
    std::uint16_t method;
    bool encrypted;
};

/// The zip64 field holds, in this order, each number that did not fit its own place.
void readLargeNumbers(const ZipRecord &extra, ZipMember &member)
{
    for (qsizetype at = 0; at < extra.bytes().size(); at += 4 + extra.u16(at + 2)) {
        if (extra.u16(at) != 1)
            continue;
        qsizetype next = at + 4;
        for (auto *number : {&member.checksum.size, &member.packedSize, &member.headerOffset}) {
            if (*number == UINT32_MAX)
                *number = extra.u64(std::exchange(next, next + 8));
        }
    }
}

std::shared_ptr<Input> openZipMember(const std::shared_ptr<Input> &zip, const ZipMember &member,
                                     const Origin &origin, Job &job)
{
    enum Method : std::uint8_t { Stored = 0, Deflate = 8, Deflate64 = 9 };
    if (member.encrypted)
        throw encryptedFile(origin.displayName);
    const ZipRecord header(*zip, job, member.headerOffset, 30);
    if (!header.bytes().startsWith("PK\3\4"))
        throw damagedFile(origin.displayName, tr("it is not where the archive's directory says"));

    const std::uint64_t start = member.headerOffset + 30 + header.u16(26) + header.u16(28);
    // libarchive fails on an empty member in some methods.
    if (member.checksum.size == 0 && member.checksum.crc == 0)
        return sliceOf(zip, start, 0, origin);
    const auto packed = sliceOf(zip, start, member.packedSize, origin);
    if (member.method == Stored)
        return checkedInput(packed, member.checksum);
    if (member.method == Deflate)
        return inflatedInput(packed, origin, member.checksum);

    MakeDecoder make = [packed] { return deflate64Decoder(packed); };
    if (member.method != Deflate64) {
        make = [rest = sliceOf(zip, member.headerOffset, {}, origin)] {
            return std::make_unique<LibraryReader>(rest,
                                                   archive_read_support_format_zip_streamable);
        };
    }
    return checkedInput(spooledInput(make, origin), member.checksum);
}

bool isRegularFile(const ZipRecord &header, const QString &name)
{
    constexpr unsigned madeOnUnix = 3;
    constexpr unsigned folder = 4;
    constexpr unsigned link = 10;
    const unsigned kind = header.u16(4) >> 8U == madeOnUnix ? header.u32(38) >> 28U : 0;
    return kind != folder && kind != link && !name.endsWith(u'/') && !name.endsWith(u'\\');
}

} // namespace

void listZip(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take)
{
    const ZipDirectory directory = findDirectory(*input, job);
    const std::unique_ptr<Stream> stream = input->open(job, directory.offset);
    for (std::uint64_t done = 0; done < directory.size; job.checkpoint()) {
        const ZipRecord header(*input, *stream, 46);
        const QString name = entryName(ZipRecord(*input, *stream, header.u16(28)).bytes());
        const ZipRecord extra(*input, *stream, header.u16(30));
        const ZipRecord comment(*input, *stream, header.u16(32));
        done += 46U + header.u16(28) + header.u16(30) + header.u16(32);

        ZipMember member{.headerOffset = header.u32(42),
                         .packedSize = header.u32(20),
                         .checksum = {header.u32(24), header.u32(16)},
                         .method = header.u16(10),
                         .encrypted = (header.u16(8) & 1U) != 0};
        readLargeNumbers(extra, member);
        if (!header.bytes().startsWith("PK\1\2") || member.headerOffset > directory.offset
            || member.packedSize > directory.offset - member.headerOffset)
            throw damagedFile(input->displayName(), tr("its directory is not valid"));
        if (isRegularFile(header, name)) {
            take({name, member.checksum.size, [input, member](const Origin &origin, Job &opening) {
                      return openZipMember(input, member, origin, opening);
                  }});
        }
    }
}

} // namespace riffle

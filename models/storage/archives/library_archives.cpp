#include "storage/archives/entry.h"
#include "storage/compression/library_reader.h"
#include "storage/inputs/file_input.h"

#include <QStringDecoder>

#include <archive.h>
#include <archive_entry.h>

#include <array>

namespace riffle {

namespace {

/// Readers for an archive that unpacks only from front to back. The last one used is kept, so that
/// taking the entries in order costs one pass.
class SolidArchive
{
public:
    SolidArchive(std::shared_ptr<Input> input, LibraryReader::Support format)
        : m_input(std::move(input))
        , m_format(format)
    {
    }

    /// `number` counts from 1.
    std::unique_ptr<LibraryReader> readerAt(std::size_t number, Job &job)
    {
        std::unique_ptr<LibraryReader> reader = exchangeIdle({});
        if (!reader || reader->entriesRead() >= number)
            reader = std::make_unique<LibraryReader>(m_input, m_format);
        while (reader->entriesRead() < number) {
            if (!reader->nextEntry(job))
                throw truncatedFile(m_input->displayName());
        }
        return reader;
    }

    std::unique_ptr<LibraryReader> exchangeIdle(std::unique_ptr<LibraryReader> reader)
    {
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_idle, std::move(reader));
    }

private:
    std::shared_ptr<Input> m_input;
    LibraryReader::Support m_format;
    std::mutex m_mutex;
    std::unique_ptr<LibraryReader> m_idle;
};

class SolidEntryDecoder final : public Decoder
{
public:
    SolidEntryDecoder(std::shared_ptr<SolidArchive> archive, std::size_t number)
        : m_archive(std::move(archive))
        , m_number(number)
    {
    }
    ~SolidEntryDecoder() override
    {
        if (m_reader)
            m_archive->exchangeIdle(std::move(m_reader));
    }

    std::optional<std::size_t> decode(std::span<char> out, Job &job) override
    {
        // A reader that throws is not put back.
        auto reader = m_reader ? std::move(m_reader) : m_archive->readerAt(m_number, job);
        const std::optional<std::size_t> count = reader->decode(out, job);
        m_reader = std::move(reader);
        return count;
    }

private:
    std::shared_ptr<SolidArchive> m_archive;
    std::size_t m_number;
    std::unique_ptr<LibraryReader> m_reader;
};

/// With `inPlace`, an entry's bytes follow its header as they are.
void listWithLibrary(const std::shared_ptr<Input> &input, LibraryReader::Support format,
                     bool inPlace, Job &job, const TakeEntry &take)
{
    const auto solid = std::make_shared<SolidArchive>(input, format);
    LibraryReader reader(input, format);
    while (archive_entry *stored = reader.nextEntry(job)) {
        if (archive_entry_filetype(stored) != AE_IFREG || archive_entry_hardlink(stored))
            continue;
        const char *utf8 = archive_entry_pathname_utf8(stored);
        ArchiveEntry entry{entryName(utf8 ? utf8 : archive_entry_pathname(stored))};
        if (archive_entry_size_is_set(stored))
            entry.size = std::uint64_t(archive_entry_size(stored));
        entry.solid = !inPlace || archive_entry_sparse_count(stored) > 0;
        if (entry.solid) {
            entry.open = [solid, number = reader.entriesRead(), size = entry.size](Origin origin,
                                                                                   Job &) {
                return spooledInput(
                    [=] { return std::make_unique<SolidEntryDecoder>(solid, number); },
                    std::move(origin), {.size = size});
            };
        } else {
            entry.open = [input, start = reader.position(), size = entry.size](Origin origin,
                                                                               Job &) {
                return sliceOf(input, start, size, std::move(origin));
            };
        }
        take(std::move(entry));
    }
    // The checksum of a compressed tar comes after its last entry.
    if (inPlace && !input->isRandomAccess())
        readThrough(*input, job, reader.position());
}

} // namespace

void listTar(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take)
{
    listWithLibrary(input, archive_read_support_format_tar, true, job, take);
}

void listSevenZip(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take)
{
    listWithLibrary(input, archive_read_support_format_7zip, false, job, take);
}

void listRar(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take)
{
    listWithLibrary(input, archive_read_support_format_rar, false, job, take);
}

void listRar5(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take)
{
    listWithLibrary(input, archive_read_support_format_rar5, false, job, take);
    // libarchive takes a cut for the end, so the closing block is looked for: size 3, type 5.
    std::array<char, 8> tail{};
    readFully(*input->open(job, measuredSize(*input, job) - tail.size()), tail);
    if (tail[4] != 3 || tail[5] != 5)
        throw truncatedFile(input->displayName());
}

QString entryName(QByteArrayView bytes)
{
    if (bytes.isValidUtf8())
        return QString::fromUtf8(bytes);
    return QStringDecoder("IBM437").decode(bytes);
}

} // namespace riffle

#include "storage/compression/library_reader.h"

#include "core/resources.h"
#include "core/wording.h"

#include <archive.h>
#include <archive_entry.h>

namespace riffle {

LibraryReader::LibraryReader(std::shared_ptr<Input> input, Support format, Support filter)
    : m_cursor(std::move(input))
    , m_archive(archive_read_new())
    , m_filtered(filter != nullptr)
    , m_buffer(64 * KiB)
{
    format(m_archive);
    if (filter) {
        filter(m_archive);
        archive_read_support_format_empty(m_archive);
    }
}

LibraryReader::~LibraryReader()
{
    archive_read_free(m_archive);
}

template<typename Action>
std::int64_t LibraryReader::callBack(void *reader, Action action)
{
    auto &self = *static_cast<LibraryReader *>(reader);
    try {
        return std::int64_t(action(self));
    } catch (...) {
        self.m_failure = std::current_exception();
        return ARCHIVE_FATAL;
    }
}

void LibraryReader::open()
{
    archive_read_set_callback_data(m_archive, this);
    archive_read_set_read_callback(m_archive, [](archive *, void *reader, const void **bytes) {
        return la_ssize_t(callBack(reader, [bytes](LibraryReader &self) {
            // Other jobs may be waiting for this reader's data, so only a search can be paused.
            if (self.m_searching) {
                self.m_job->checkpoint();
                self.m_job->report(self.m_cursor.position(), self.m_cursor.input().estimatedSize());
            }
            *bytes = self.m_buffer.data();
            return self.m_cursor.read(self.m_buffer, *self.m_job);
        }));
    });
    archive_read_set_seek_callback(
        m_archive, [](archive *, void *reader, la_int64_t offset, int whence) {
            return callBack(reader, [=](LibraryReader &self) {
                Cursor &cursor = self.m_cursor;
                std::uint64_t base = whence == SEEK_CUR ? cursor.position() : 0;
                if (whence == SEEK_END)
                    base = measuredSize(cursor.input(), *self.m_job);
                cursor.seek(base + std::uint64_t(offset));
                return cursor.position();
            });
        });
    archive_read_set_skip_callback(m_archive, [](archive *, void *reader, la_int64_t wanted) {
        return callBack(reader, [=](LibraryReader &self) {
            // What is not skipped here is read, which is how a cut is noticed.
            Cursor &cursor = self.m_cursor;
            const std::uint64_t target = cursor.position() + std::uint64_t(wanted);
            if (!cursor.input().isRandomAccess() || target > cursor.input().size())
                return la_int64_t(0);
            cursor.seek(target);
            return wanted;
        });
    });
    if (archive_read_open1(m_archive) != ARCHIVE_OK)
        fail();
    // A filter passes over a file that is too short to be told.
    if (m_filtered && archive_filter_count(m_archive) < 2)
        throw truncatedFile(m_cursor.input().displayName());
}

archive_entry *LibraryReader::nextEntry(Job &job)
{
    m_job = &job;
    m_searching = true;
    if (m_entriesRead == 0)
        open();
    archive_entry *entry = nullptr;
    const int code = archive_read_next_header(m_archive, &entry);
    // A warning here is about the spelling of a name. ARCHIVE_RETRY would pass over damage.
    if (m_failure || (code != ARCHIVE_OK && code != ARCHIVE_WARN && code != ARCHIVE_EOF))
        fail();
    m_searching = false;
    ++m_entriesRead;
    return code == ARCHIVE_EOF ? nullptr : entry;
}

std::uint64_t LibraryReader::position() const
{
    return std::uint64_t(archive_filter_bytes(m_archive, -1));
}

std::optional<std::size_t> LibraryReader::decode(std::span<char> out, Job &job)
{
    if (m_entriesRead == 0 && !nextEntry(job))
        return 0;
    m_job = &job;
    const la_ssize_t count = archive_read_data(m_archive, out.data(), out.size());
    if (count < 0)
        fail();
    return std::size_t(count);
}

double LibraryReader::fraction() const
{
    const std::uint64_t size = m_cursor.input().estimatedSize();
    return size == 0 ? 0 : std::min(1.0, double(position()) / double(size));
}

void LibraryReader::fail()
{
    if (m_failure)
        std::rethrow_exception(m_failure);
    const QString name = m_cursor.input().displayName();
    // Where no format took the file, libarchive would ask one that is past the end of its list.
    if (archive_format(m_archive) != 0 && archive_read_has_encrypted_entries(m_archive) > 0)
        throw encryptedFile(name);
    QString detail = QString::fromUtf8(archive_error_string(m_archive)).trimmed();
    if (detail.endsWith(u'.'))
        detail.chop(1);
    if (detail.contains(u"support", Qt::CaseInsensitive)) {
        throw Error({.file = name}, tr("Riffle cannot unpack this file: %1.").arg(detail),
                    tr("Unpack it with the program that made it, and open the result."));
    }
    if (detail.isEmpty() || detail.contains(u"truncated", Qt::CaseInsensitive))
        throw truncatedFile(name);
    throw damagedFile(name, detail);
}

Error encryptedFile(const QString &name)
{
    return {{.file = name},
            tr("The file is protected by a password."),
            tr("Unpack it with your archive program, and open the result.")};
}

} // namespace riffle

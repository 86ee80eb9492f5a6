#pragma once

#include "core/buffer.h"
#include "storage/inputs/spool.h"
#include "storage/inputs/streams.h"

struct archive;
struct archive_entry;

namespace riffle {

/// libarchive, reading from an Input. As a decoder it gives the current entry's content.
class LibraryReader final : public Decoder
{
public:
    /// Enables one format or filter. Left to guess, libarchive takes a CSV for an mtree archive.
    using Support = int (*)(archive *);

    /// Without a filter, the input is in `format` as it is.
    LibraryReader(std::shared_ptr<Input> input, Support format, Support filter = nullptr);
    LibraryReader(const LibraryReader &) = delete;
    ~LibraryReader() override;

    /// Null after the last. Valid until the next call.
    archive_entry *nextEntry(Job &job);
    /// How many entries nextEntry() has given.
    std::size_t entriesRead() const { return m_entriesRead; }
    /// Where in the input the reading stands.
    std::uint64_t position() const;

    /// Starts on the first entry, if none has been asked for.
    std::optional<std::size_t> decode(std::span<char> out, Job &job) override;
    double fraction() const override;

private:
    void open();
    [[noreturn]] void fail();
    /// Keeps exceptions from passing through the library.
    template<typename Action>
    static std::int64_t callBack(void *reader, Action action);

    Cursor m_cursor;
    archive *m_archive;
    bool m_filtered;
    Bytes m_buffer;
    Job *m_job = nullptr;
    bool m_searching = false;
    std::size_t m_entriesRead = 0;
    std::exception_ptr m_failure;
};

/// The error for a file that is protected by a password.
Error encryptedFile(const QString &name);

} // namespace riffle

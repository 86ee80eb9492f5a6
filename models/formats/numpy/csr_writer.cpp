#include "formats/numpy/csr_writer.h"

#include "core/error.h"
#include "core/resources.h"
#include "core/wording.h"
#include "formats/numpy/npy_header.h"

#include <archive.h>
#include <archive_entry.h>

namespace riffle {

namespace {

/// A zip of .npy files, stored without compression as numpy.savez() does.
class NpzOutput
{
public:
    NpzOutput(OutputFile &file, QString path)
        : m_file(file)
        , m_path(std::move(path))
    {
        check(archive_write_set_format_zip(m_zip.get()));
        check(archive_write_zip_set_compression_store(m_zip.get()));
        check(archive_write_set_bytes_per_block(m_zip.get(), 0));
        check(archive_write_open(m_zip.get(), this, nullptr, takeBytes, nullptr));
    }

    void add(const char *name, const std::string &header, std::string_view bytes)
    {
        begin(name, header, bytes.size());
        write(bytes);
    }

    void add(const char *name, Element element, const SpillFile &values, Job &job)
    {
        const std::array shape{std::size_t(values.size() / elementSize(element))};
        begin(name, npyHeader(dtypeOf(numberSlot(element)), shape), values.size());
        Bytes block;
        for (std::uint64_t done = 0; done < values.size(); done += block.size()) {
            job.checkpoint();
            block.resize(std::min<std::uint64_t>(MiB, values.size() - done));
            values.readAt(done, block);
            write(asText(block));
        }
    }

    void close() { check(archive_write_close(m_zip.get())); }

private:
    void begin(const char *name, const std::string &header, std::uint64_t bytes)
    {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), name);
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), la_int64_t(header.size() + bytes));
        check(archive_write_header(m_zip.get(), entry.get()));
        write(header);
    }

    void write(std::string_view bytes)
    {
        check(archive_write_data(m_zip.get(), bytes.data(), bytes.size()));
    }

    void check(la_ssize_t result) const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (result < 0) {
            throw Error({.file = m_path},
                        tr("It could not be written: %1.")
                            .arg(QString::fromUtf8(archive_error_string(m_zip.get()))));
        }
    }

    static la_ssize_t takeBytes(archive *, void *context, const void *bytes, std::size_t size)
    {
        auto *self = static_cast<NpzOutput *>(context);
        try {
            self->m_file.write({static_cast<const char *>(bytes), size});
            return la_ssize_t(size);
        } catch (...) {
            self->m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    /// Freeing alone would pad an unfinished member to its full size.
    static void abandon(archive *zip)
    {
        archive_write_fail(zip);
        archive_write_free(zip);
    }

    OutputFile &m_file;
    QString m_path;
    std::exception_ptr m_failure;
    std::unique_ptr<archive, decltype(&abandon)> m_zip{archive_write_new(), abandon};
};

} // namespace

CsrWriter::CsrWriter(const QString &path, bool overwrite, std::uint64_t width)
    : m_path(path)
    , m_file(path, overwrite)
    , m_width(width)
{
    m_starts.append(bytesOf<std::uint64_t>({&m_entries, 1}));
}

void CsrWriter::append(std::span<const std::uint64_t> starts,
                       std::span<const std::uint32_t> indices, std::span<const float> values)
{
    Buffer<std::uint64_t> ends;
    for (const std::uint64_t end : starts.subspan(1))
        ends.append(m_entries + end);
    m_starts.append(bytesOf<std::uint64_t>(ends));
    m_indices.append(bytesOf(indices));
    m_values.append(bytesOf(values));
    m_rows += ends.size();
    m_entries += values.size();
}

void CsrWriter::commit(Job &job)
{
    const std::array<std::uint64_t, 2> shape{m_rows, m_width};
    NpzOutput npz(m_file, m_path);
    npz.add("format.npy", npyHeader("'|S3'", {}), "csr");
    npz.add("shape.npy", npyHeader(dtypeOf(numberSlot(Element::I64)), std::array{shape.size()}),
            bytesOf<std::uint64_t>(shape));
    npz.add("indptr.npy", Element::I64, m_starts, job);
    npz.add("indices.npy", m_width > INT32_MAX ? Element::U32 : Element::I32, m_indices, job);
    npz.add("data.npy", Element::F32, m_values, job);
    npz.close();
    m_file.commit();
}

} // namespace riffle

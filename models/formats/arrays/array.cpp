#include "formats/arrays/array.h"

#include "core/error.h"
#include "core/wording.h"

namespace riffle {

namespace {

/// What a header says about the bytes that follow it.
struct Promise
{
    QString file;
    std::uint64_t rows;
    std::size_t rowBytes;

    Error broken(const QString &how) const
    {
        return {{.file = file},
                tr("Its header announces %1 of %2, but the file %3.")
                    .arg(counted(rows, tr("row"), tr("rows")),
                         counted(rowBytes, tr("byte"), tr("bytes")), how),
                tr("It is cut short or damaged: download or copy it again.")};
    }
    Error endsAfter(std::uint64_t bytes) const
    {
        return broken(tr("ends after %1").arg(counted(bytes / rowBytes, tr("row"), tr("rows"))));
    }
    Error goesOn() const { return broken(tr("goes on after them")); }

    void checkLength(std::uint64_t bytes) const
    {
        if (bytes / rowBytes < rows)
            throw endsAfter(bytes);
        if (bytes != rows * rowBytes)
            throw goesOn();
    }
};

RowReader readerOf(std::shared_ptr<Stream> stream, const Promise &promise, std::uint64_t next)
{
    return [stream = std::move(stream), promise, next](std::size_t rows, Column &stored) mutable {
        const std::size_t wanted = rows * promise.rowBytes;
        stored.elements.resize(wanted);
        for (std::size_t filled = 0; filled < wanted;) {
            const std::size_t got =
                stream->read({stored.elements.data() + filled, wanted - filled});
            if (got == 0)
                throw promise.endsAfter(next * promise.rowBytes + filled);
            filled += got;
        }
        next += rows;
        // Reading on to the end also makes a decompressor verify its checksum.
        char surplus = 0;
        if (next == promise.rows && stream->read({&surplus, 1}) > 0)
            throw promise.goesOn();
    };
}

} // namespace

Array storedArray(const std::shared_ptr<Input> &input, std::uint64_t start, std::uint64_t rows,
                  RowLayout layout)
{
    const Promise promise{input->displayName(), rows, layout.rowBytes};
    if (const auto size = input->size())
        promise.checkLength(*size - start);
    else if (rows > std::uint64_t(INT64_MAX) / layout.rowBytes)
        throw promise.broken(tr("cannot be that long"));
    return {.name = input->displayName(),
            .rows = rows,
            .layout = std::move(layout),
            .open =
                [=](Job &job, std::uint64_t row) {
                    return readerOf(input->open(job, start + row * promise.rowBytes), promise, row);
                },
            .randomAccess = input->isRandomAccess(),
            .fingerprint = input->fingerprint()};
}

QByteArray readHeaderPart(Stream &stream, std::size_t size, const Input &input)
{
    QByteArray part(qsizetype(size), Qt::Uninitialized);
    for (std::size_t filled = 0; filled < size;) {
        const std::size_t got = stream.read({part.data() + filled, size - filled});
        if (got == 0) {
            throw Error({.file = input.displayName()}, tr("The file ends inside its header."),
                        tr("It is cut short: download or copy it again."));
        }
        filled += got;
    }
    return part;
}

} // namespace riffle

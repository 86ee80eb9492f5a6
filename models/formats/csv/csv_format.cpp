#include "formats/csv/csv_format.h"

#include "core/wording.h"
#include "formats/csv/csv_source.h"
#include "formats/csv/csv_writer.h"

namespace riffle {

namespace {

Format delimitedFormat(Format format, char delimiter)
{
    format.compressible = true;
    format.open = [](std::shared_ptr<Input> input, const ReadOptions &options, Job &job) {
        return csv::open(std::move(input), options, job);
    };
    format.write = [delimiter](Source &source, const QString &path, const WriteOptions &options,
                               Job &job) {
        return csv::write(source, path, delimiter, options, job);
    };
    return format;
}

} // namespace

Format csvFormat()
{
    return delimitedFormat({.name = "csv",
                            .title = tr("Comma-separated values"),
                            .endings = {"csv", "txt", "data", "dat", "test"},
                            .recognises = [](std::string_view, const QString &) { return true; }},
                           ',');
}

Format tsvFormat()
{
    return delimitedFormat(
        {.name = "tsv", .title = tr("Tab-separated values"), .endings = {"tsv", "tab"}}, '\t');
}

} // namespace riffle

#include "formats/parquet/parquet_format.h"

#include "core/wording.h"
#include "formats/module.h"

namespace riffle {

namespace {

const ParquetModule &parquetModule()
{
    static const void *const loaded = loadModule(
        QStringLiteral("Parquet"),
        tr("It needs Apache Arrow. Install micromamba, mamba or conda, or your system's libparquet "
           "development package, then run “./run build” in Riffle's source folder."));
    return *static_cast<const ParquetModule *>(loaded);
}

/// The first page or the footer follows the mark, and starts with an integer field in Thrift.
bool hasParquetMark(std::string_view head, const QString &)
{
    return head.starts_with("PAR1\x15");
}

} // namespace

Format parquetFormat()
{
    return {.name = QStringLiteral("parquet"),
            .title = tr("Parquet"),
            .endings = {"parquet", "pq"},
            .followable = false,
            .recognises = hasParquetMark,
            .open = [](auto &&...given) { return parquetModule().open(given...); },
            .write = [](auto &&...given) { return parquetModule().write(given...); }};
}

} // namespace riffle

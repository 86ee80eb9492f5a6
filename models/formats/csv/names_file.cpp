#include "formats/csv/names_file.h"

#include "core/resources.h"
#include "storage/open_input.h"

#include <QFileInfo>

namespace riffle::csv {

namespace {

constexpr std::size_t largestNamesFile = 16 * MiB;

/// The entries, each of which ends its last line with a full stop. A bar starts a comment.
QStringList entriesOf(const QString &text)
{
    QStringList entries{QString()};
    for (const QString &line : text.split(u'\n')) {
        entries.last() += line.section(u'|', 0, 0).trimmed();
        if (entries.last().endsWith(u'.')) {
            entries.last().chop(1);
            entries << QString();
        }
    }
    entries.removeAll(QString());
    return entries;
}

} // namespace

std::optional<ColumnNames> namesBeside(Input &data, std::size_t columns, Job &job)
{
    ColumnNames found{QFileInfo(data.fileName()).completeBaseName() + QStringLiteral(".names"), {}};
    const auto file = found.file == data.fileName() ? nullptr : data.sibling(job, found.file);
    if (!file)
        return std::nullopt;
    const QStringList entries =
        entriesOf(QString::fromUtf8(readHead(*file, job, largestNamesFile)));
    if (entries.size() < 2 || entries[0].contains(u':'))
        return std::nullopt;
    for (const QString &attribute : entries.mid(1)) {
        const qsizetype colon = attribute.indexOf(u':');
        if (colon < 1)
            return std::nullopt;
        found.names << attribute.left(colon).trimmed();
    }
    // The first entry names the class attribute, or else lists the classes of a last column.
    if (!found.names.contains(entries[0]) && std::size_t(found.names.size()) < columns)
        found.names << QStringLiteral("class");
    if (std::size_t(found.names.size()) != columns)
        return std::nullopt;
    const qsizetype named = found.names.indexOf(entries[0]);
    found.label = named < 0 ? columns - 1 : std::size_t(named);
    return found;
}

} // namespace riffle::csv

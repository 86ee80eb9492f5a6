#include "library/known_table.h"

#include "library/citation.h"
#include "library/library.h"
#include "storage/compression/codec.h"

#include <QDir>

namespace riffle {

namespace {

QString bareMemberName(const QString &member)
{
    return withoutCompressionEnding(member.section(u'/', -1));
}

/// With no member named, the one table of the file that is not secondary.
const CatalogueTable *tableIn(const CatalogueEntry &entry, const QString &file,
                              const QString &member)
{
    QList<const CatalogueTable *> found;
    for (const CatalogueTable &table : entry.tables) {
        const bool meant = member.isEmpty()
                               ? table.member.isEmpty() || !table.secondary
                               : bareMemberName(table.member) == bareMemberName(member);
        if (table.file == file && meant)
            found.append(&table);
    }
    return found.size() == 1 ? found.first() : nullptr;
}

ReadOptions overriddenBy(ReadOptions known, const ReadOptions &chosen)
{
    if (!chosen.names.isEmpty() || chosen.header.value_or(false))
        known.names.clear();
    return known.with(chosen.toJson());
}

} // namespace

std::optional<KnownTable> knownTable(const SourceSpec &spec)
{
    if (spec.paths.size() != 1)
        return std::nullopt;
    const QFileInfo file(QDir::cleanPath(QFileInfo(spec.paths.first()).absoluteFilePath()));
    const std::optional<StoredDataset> dataset = datasetInFolder(file.path());
    const CatalogueTable *table =
        dataset ? tableIn(dataset->entry, file.fileName(), spec.options.member) : nullptr;
    if (!table)
        return std::nullopt;

    KnownTable known = dataset->table(*table);
    known.citation = citationText(dataset->entry);
    const QString label = known.spec.options.label;
    known.spec = {.paths = spec.paths, .options = overriddenBy(known.spec.options, spec.options)};
    if (known.spec.options.label != label)
        known.leaks.clear();
    if (known.test) {
        const QString member = known.test->options.member;
        known.test->options = known.spec.options;
        known.test->options.member = member;
    }
    return known;
}

SourceSpec withCatalogueOptions(const SourceSpec &spec)
{
    const std::optional<KnownTable> known = knownTable(spec);
    return known ? known->spec : spec;
}

} // namespace riffle

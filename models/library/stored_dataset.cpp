#include "library/stored_dataset.h"

namespace riffle {

QStringList StoredDataset::paths() const
{
    QStringList all;
    for (const DownloadedFile &file : files)
        all.append(folder + u'/' + file.name);
    return all;
}

std::uint64_t StoredDataset::size() const
{
    std::uint64_t total = 0;
    for (const DownloadedFile &file : files)
        total += file.size;
    return total;
}

KnownTable StoredDataset::table(const CatalogueTable &table) const
{
    KnownTable known{.title = table.title.isEmpty() ? entry.name : entry.name + ": " + table.title,
                     .spec = {.paths = {folder + u'/' + table.file}, .options = entry.options},
                     .leaks = entry.leaks};
    known.spec.options.member = table.member;
    for (const CatalogueTable &other : entry.tables) {
        if (!table.test.isEmpty() && other.title == table.test)
            known.test = this->table(other).spec;
    }
    return known;
}

QList<KnownTable> StoredDataset::mainTables() const
{
    QList<KnownTable> tables;
    for (const CatalogueTable &each : entry.tables) {
        if (!each.secondary)
            tables.append(table(each));
    }
    if (tables.isEmpty())
        tables.append({.title = entry.name, .spec = {.paths = paths()}});
    return tables;
}

} // namespace riffle

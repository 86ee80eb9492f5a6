#include "library/facts.h"

#include "core/wording.h"

namespace riffle {

QList<Fact> factsAbout(const CatalogueEntry &entry, const std::optional<StoredDataset> &stored)
{
    const auto number = [](std::uint64_t count) { return count > 0 ? grouped(count) : QString(); };
    const std::uint64_t size = stored ? stored->size() : entry.downloadSize();
    QStringList tables;
    for (const CatalogueTable &table : entry.tables) {
        const QString rows = table.rows > 0 ? " (" + grouped(table.rows) + u')' : QString();
        tables.append(table.title + rows);
    }

    QList<Fact> facts{{tr("Id"), entry.id()},
                      {tr("Task"), entry.tasks.join(u", ")},
                      {tr("Rows"), number(entry.rows)},
                      {tr("Features"), number(entry.features)},
                      {tr("Tables"), tables.join(u", ")},
                      {tr("Label"), entry.options.label},
                      {tr("Leaks"), entry.leaks.join(u", ")},
                      {tr("Size"), size > 0 ? byteSize(size) : QString()},
                      {tr("Creators"), entry.creators.join(u", ")},
                      {tr("DOI"), entry.doi},
                      {tr("Licence"), entry.licence},
                      {tr("Also cite"), entry.citationRequest.simplified()}};
    if (stored && stored->isFromPackage()) {
        facts.append({tr("Installed"), tr("by a system package")});
    } else if (stored) {
        const QString day = stored->downloaded.toLocalTime().date().toString(Qt::ISODate);
        facts.append({tr("Downloaded"), tr("%1 from %2").arg(day, stored->files[0].source.host())});
    }
    facts.removeIf([](const Fact &fact) { return fact.value.isEmpty(); });
    return facts;
}

} // namespace riffle

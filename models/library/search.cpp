#include "library/search.h"

#include "core/wording.h"
#include "library/uci_api.h"

namespace riffle {

namespace {

QString idsAndNames(const QList<CatalogueEntry> &entries)
{
    constexpr qsizetype mostShown = 8;
    QStringList names;
    for (const CatalogueEntry &entry : entries.mid(0, mostShown))
        names.append(QStringLiteral("%1 (%2)").arg(entry.id(), entry.name));
    return names.join(u", ") + (entries.size() > mostShown ? u'…' : u'.');
}

/// Those called exactly so if there are any, else all.
QList<CatalogueEntry> closest(const QList<CatalogueEntry> &entries, const QString &text)
{
    QList<CatalogueEntry> exact = entries;
    exact.removeIf([&](const CatalogueEntry &entry) { return !entry.isCalled(text); });
    return exact.isEmpty() ? entries : exact;
}

/// When UCI does not answer, the matches that are known here have to do.
QList<CatalogueEntry> searchEverywhere(const QList<CatalogueEntry> &offline, const QString &text,
                                       const Patience &patience, Job &job)
{
    try {
        return combined(offline, searchOnline(text, patience, job), text);
    } catch (const TransferError &) {
        if (offline.isEmpty())
            throw;
        return offline;
    }
}

} // namespace

QList<CatalogueEntry> searchOffline(const Library &library, const QString &text)
{
    QList<CatalogueEntry> entries;
    for (const StoredDataset &dataset : library.datasets())
        entries.append(dataset.entry);
    return combined(entries, catalogue(), text);
}

QList<CatalogueEntry> combined(QList<CatalogueEntry> entries, const QList<CatalogueEntry> &more,
                               const QString &text)
{
    for (const CatalogueEntry &entry : more) {
        if (std::ranges::find(entries, entry.key, &CatalogueEntry::key) == entries.end())
            entries.append(entry);
    }
    return matching(entries, text);
}

CatalogueEntry entryCalled(const Library &library, const QString &text, const Patience &patience,
                           Job &job)
{
    if (text.contains(u"://"))
        return entryForUrl(QUrl(text));
    const QList<CatalogueEntry> offline = closest(searchOffline(library, text), text);
    const bool exact = !offline.isEmpty() && offline.first().isCalled(text);
    if (const int id = text.toInt(); id > 0 && !exact)
        return describeOnline(id, patience, job);

    // A part of a built-in name may be the whole name of another dataset at UCI.
    const QList<CatalogueEntry> found =
        exact ? offline : closest(searchEverywhere(offline, text, patience, job), text);
    if (found.isEmpty()) {
        throw Error({}, tr("No dataset is called “%1”.").arg(text),
                    tr("Search for a part of its name."));
    }
    if (found.size() > 1) {
        throw Error::wrongCall(tr("Several datasets match “%1”.").arg(text),
                               tr("Give the id of one: %1").arg(idsAndNames(found)));
    }
    return found[0].files.isEmpty() ? describeOnline(found[0].uciId, patience, job) : found[0];
}

} // namespace riffle

#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/library/patience_options.h"
#include "library/citation.h"
#include "library/facts.h"
#include "library/search.h"
#include "library/uci_api.h"

#include <QJsonArray>

namespace riffle::cli {

namespace {

QJsonObject datasetJson(const CatalogueEntry &entry, const std::optional<StoredDataset> &stored)
{
    QJsonObject json = entry.toJson();
    json[u"id"] = entry.uciId > 0 ? QJsonValue(entry.uciId) : entry.key;
    json[u"paths"] = QJsonArray::fromStringList(stored ? stored->paths() : QStringList());
    if (!entry.page.isEmpty()) {
        json[u"citation"] = citationText(entry);
        json[u"bibtex"] = citationBibTeX(entry);
    }
    return json;
}

void printDetails(const CatalogueEntry &entry, const std::optional<StoredDataset> &stored)
{
    printLine(printable(entry.name));
    if (!entry.abstract.isEmpty())
        printLine(printable(entry.abstract.simplified()));
    printLine({});
    QList<Fact> facts = factsAbout(entry, stored);
    facts.append({tr("Page"), entry.page.toString()});
    for (const Fact &fact : std::as_const(facts))
        printLine(fact.name.leftJustified(13) + printable(fact.value));

    if (!entry.variables.isEmpty()) {
        QList<QStringList> rows{{tr("variable"), tr("role"), tr("type"), tr("description")}};
        for (const Variable &variable : entry.variables)
            rows.append({variable.name, variable.role, variable.type, variable.description});
        printLine({});
        printTable(rows);
    }
    printLine(u'\n' + printable(citationText(entry)) + u'\n');
    for (const QString &line : citationBibTeX(entry).split(u'\n'))
        printLine(printable(line));
}

class DatasetsCommand final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        arguments.words("TEXT", m_words, 0, tr("Parts of a name, or an id"));
        arguments.flag("--online", m_online, tr("Search all of UCI, not only what is built in"));
        arguments.flag("--downloaded", m_downloaded, tr("List only what is in the library"));
        arguments.flag("--details", m_details, tr("Describe the best match, with its citation"));
        arguments.option("--remove", "DATASET", m_remove,
                         tr("Delete a dataset's downloaded files"));
        arguments.option("--move-to", "FOLDER", m_moveTo,
                         tr("Move the library to an empty folder"));
        declarePatience(arguments, m_patience);
    }

    void run(Job &job) override
    {
        if (!m_remove.isEmpty()) {
            remove(job);
        } else if (!m_moveTo.isEmpty()) {
            m_library.moveTo(m_moveTo, job);
            tell(tr("The library is now in %1.").arg(Library().folder()));
        } else if (m_details) {
            describe(search(job), job);
        } else {
            list(search(job));
        }
    }

private:
    QList<CatalogueEntry> search(Job &job) const
    {
        const QString text = m_words.join(u' ');
        QList<CatalogueEntry> entries = searchOffline(m_library, text);
        if (m_online)
            entries = combined(entries, searchOnline(text, m_patience, job), text);
        if (m_downloaded)
            entries.removeIf([&](const auto &entry) { return !m_library.find(entry.key); });
        return entries;
    }

    void list(const QList<CatalogueEntry> &entries) const
    {
        QJsonArray array;
        QList<QStringList> rows{{tr("id"), tr("name"), tr("rows"), tr("task"), tr("downloaded")}};
        for (const CatalogueEntry &entry : entries) {
            const std::optional<StoredDataset> stored = m_library.find(entry.key);
            array.append(datasetJson(entry, stored));
            rows.append({entry.id(), entry.name, entry.rows > 0 ? grouped(entry.rows) : QString(),
                         entry.tasks.join(u", "), stored ? byteSize(stored->size()) : QString()});
        }
        if (json)
            printJson(array);
        else if (entries.isEmpty())
            tell(nothingFound());
        else
            printTable(rows, {false, false, true, false, true});
    }

    void describe(const QList<CatalogueEntry> &entries, Job &job) const
    {
        if (entries.isEmpty())
            throw Error({}, nothingFound());
        CatalogueEntry entry = entries.first();
        if (m_online && entry.uciId > 0)
            entry = describeOnline(entry.uciId, m_patience, job);
        const std::optional<StoredDataset> stored = m_library.find(entry.key);
        if (json)
            printJson(datasetJson(entry, stored));
        else
            printDetails(entry, stored);
    }

    QString nothingFound() const
    {
        return m_online || m_downloaded
                   ? tr("No dataset matches.")
                   : tr("No built-in dataset matches. Add --online to search all of UCI.");
    }

    void remove(Job &job) const
    {
        QList<StoredDataset> found = m_library.datasets();
        found.removeIf([&](const StoredDataset &dataset) {
            return dataset.isFromPackage()
                   || !(dataset.entry.isCalled(m_remove) || dataset.entry.page == QUrl(m_remove));
        });
        if (found.size() != 1) {
            throw Error({},
                        found.isEmpty() ? tr("No download is called “%1”.").arg(m_remove)
                                        : tr("Several downloads are called “%1”.").arg(m_remove),
                        tr("Give an id that “riffle-cli datasets --downloaded” lists."));
        }
        m_library.remove(found[0].entry.key, job);
        tell(tr("Removed %1 (%2).").arg(printable(found[0].entry.name), byteSize(found[0].size())));
    }

    Library m_library;
    QStringList m_words;
    bool m_online = false;
    bool m_downloaded = false;
    bool m_details = false;
    QString m_remove;
    QString m_moveTo;
    Patience m_patience;
};

} // namespace

std::unique_ptr<Command> datasetsCommand()
{
    return std::make_unique<DatasetsCommand>();
}

} // namespace riffle::cli

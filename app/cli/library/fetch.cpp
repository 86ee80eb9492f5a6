#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/library/patience_options.h"
#include "library/citation.h"
#include "library/search.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace riffle::cli {

namespace {

class FetchCommand final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        arguments.required("DATASET", "", m_dataset, tr("A name, an id, or an http(s) address"));
        arguments.flag("--again", m_again, tr("Download it even if it is in the library"));
        arguments.option("--sha256", "HEX", m_sha256, tr("The checksum that the file must have"));
        arguments.flag("--accept-changed", m_options.acceptChanged,
                       tr("Keep a whole file whose checksum is not the expected one"));
        declarePatience(arguments, m_options.patience);
    }

    void run(Job &job) override
    {
        const Library library;
        CatalogueEntry entry = entryCalled(library, m_dataset, m_options.patience, job);
        if (!m_sha256.isEmpty())
            expectChecksum(library, entry);
        try {
            report(library.fetch(entry, m_options, job, m_again));
        } catch (const ChecksumMismatch &mismatch) {
            throw Error(mismatch.place(), mismatch.cause(),
                        mismatch.remedy() + u' ' + tr("To keep it anyway, add --accept-changed."));
        }
    }

private:
    void expectChecksum(const Library &library, CatalogueEntry &entry)
    {
        const QString sha256 = m_sha256.toLower();
        if (!sha256.contains(QRegularExpression("^[0-9a-f]{64}$")) || entry.files.size() != 1)
            throw Error::wrongCall(tr("--sha256 takes 64 hex digits, for a dataset of one file."));
        entry.files.first().sha256 = sha256;
        const std::optional<StoredDataset> stored = library.find(entry.key);
        m_again = m_again || (stored && stored->files.first().sha256 != sha256);
    }

    void report(const StoredDataset &dataset) const
    {
        QJsonArray tables;
        QStringList members;
        for (const KnownTable &table : dataset.mainTables()) {
            tables.append(QJsonObject{{"title", table.title},
                                      {"path", table.spec.paths.first()},
                                      {"options", table.spec.options.toJson()}});
            if (!table.spec.options.member.isEmpty())
                members.append(table.spec.options.member);
        }
        if (json) {
            return printJson(QJsonObject{{"id", dataset.entry.id()},
                                         {"name", dataset.entry.name},
                                         {"paths", QJsonArray::fromStringList(dataset.paths())},
                                         {"tables", tables},
                                         {"citation", citationText(dataset.entry)}});
        }
        for (const QString &path : dataset.paths())
            printLine(path);
        tell(tr("%1 is in the library (%2).")
                 .arg(printable(dataset.entry.name), byteSize(dataset.size())));
        if (members.size() > 1)
            tell(tr("Choose a table with --member: %1.").arg(members.join(u", ")));
    }

    QString m_dataset;
    QString m_sha256;
    bool m_again = false;
    DownloadOptions m_options;
};

} // namespace

std::unique_ptr<Command> fetchCommand()
{
    return std::make_unique<FetchCommand>();
}

} // namespace riffle::cli

#include "formats/sqlite/writing/import.h"

#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "core/wording.h"

#include <QJsonArray>

namespace riffle::cli {

namespace {

class Import final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        arguments.words("SOURCE", m_paths, 1,
                        tr("Files, folders, patterns or archives; each file becomes a table"));
        arguments.required("-o,--output", "DB", m_database, tr("The SQLite database, new or not"));
        arguments.option("--as", "TABLE", m_name,
                         tr("Make one table of this name from all the sources"));
        arguments.flag("--replace,--force", m_replace, tr("Replace a table that exists"));
        arguments.flag("--append", m_append, tr("Add the rows to a table that exists"));
        arguments.repeated(
            "--index", "COL,...", [this](const QString &names) { m_indexed << names.split(u','); },
            tr("Index these columns, in place of those called id, *_id or *_ID_hash"));
        arguments.flag("--no-index", m_noIndex, tr("Index nothing"));
        m_reading.declareOptions(arguments);
    }

    void run(Job &job) override
    {
        using sqlite::IfTableExists;
        if (m_replace && m_append)
            throw Error::wrongCall(tr("--replace and --append exclude each other."));
        job.beginStage(tr("Reading"));
        const QList<sqlite::ImportTable> tables = plan(job);
        QJsonArray results;
        QStringList lines;
        const auto loaded = [&](const sqlite::ImportTable &table, const Source &source,
                                const Written &written) {
            m_reading.report(source);
            tell(written.notes);
            results << QJsonObject{{"name", table.name},
                                   {"rows", qint64(written.rows)},
                                   {"set_aside", qint64(source.badRowCount())},
                                   {"columns", table.columns.size()},
                                   {"indexes", QJsonArray::fromStringList(table.indexed)}};
            lines << printable(describe(table, written.rows));
        };
        const IfTableExists unlessAppending =
            m_replace ? IfTableExists::Replace : IfTableExists::Stop;
        sqlite::importTables(tables, m_database, m_append ? IfTableExists::Append : unlessAppending,
                             job, loaded);
        if (json)
            printJson(QJsonObject{{"output", m_database}, {"tables", results}});
        else
            printLine(tr("Imported into %1:").arg(printable(m_database)) + "\n  "
                      + lines.join(u"\n  "));
    }

private:
    QList<sqlite::ImportTable> plan(Job &job) const
    {
        QList<SourceSpec> specs;
        const QStringList files = filesOf({m_paths});
        for (const QString &file : files) {
            if (m_name.isEmpty() || specs.isEmpty())
                specs << m_reading.specFor(file);
        }
        if (!m_name.isEmpty())
            specs.front().paths = files;
        QList<sqlite::ImportTable> tables = sqlite::planImport(specs, job);
        if (!m_name.isEmpty() && tables.size() > 1)
            throw Error::wrongCall(tr("--as names one table, but there are several."),
                                   tr("Choose with --member."));
        if (!m_name.isEmpty())
            tables.front().name = m_name;
        if (m_noIndex || !m_indexed.isEmpty())
            chooseIndexes(tables);
        return tables;
    }

    void chooseIndexes(QList<sqlite::ImportTable> &tables) const
    {
        QStringList absent = m_indexed;
        for (sqlite::ImportTable &table : tables) {
            table.indexed = table.columns;
            table.indexed.removeIf(
                [this](const QString &name) { return !m_indexed.contains(name); });
            absent.removeIf([&](const QString &name) { return table.columns.contains(name); });
        }
        if (!absent.isEmpty())
            throw Error::wrongCall(tr("No table has a column “%1” to index.").arg(absent.front()));
    }

    static QString describe(const sqlite::ImportTable &table, std::uint64_t rows)
    {
        const QString size =
            QStringLiteral("%1: %2, %3")
                .arg(table.name, counted(rows, tr("row"), tr("rows")),
                     counted(std::uint64_t(table.columns.size()), tr("column"), tr("columns")));
        return table.indexed.isEmpty()
                   ? size
                   : tr("%1, indexed by %2").arg(size, table.indexed.join(u", "));
    }

    Reading m_reading;
    QStringList m_paths;
    QString m_database;
    QString m_name;
    QStringList m_indexed;
    bool m_replace = false;
    bool m_append = false;
    bool m_noIndex = false;
};

} // namespace

std::unique_ptr<Command> importCommand()
{
    return std::make_unique<Import>();
}

} // namespace riffle::cli

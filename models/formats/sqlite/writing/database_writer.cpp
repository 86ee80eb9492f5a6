#include "formats/sqlite/writing/database_writer.h"

#include "core/wording.h"
#include "formats/opening/member_names.h"
#include "formats/sqlite/writing/inserter.h"

#include <QFileInfo>

namespace riffle::sqlite {

namespace {

QString storedType(Type type)
{
    if (type == Type::Integer || type == Type::Boolean)
        return QStringLiteral("INTEGER");
    return type == Type::Real ? QStringLiteral("REAL") : QStringLiteral("TEXT");
}

/// Where a column will not read back as it was.
QList<Note> notesOnStoring(const Schema &schema)
{
    const QStringList names = storedNames(schema);
    QStringList renamed;
    QStringList booleans;
    QStringList arrays;
    for (std::size_t i = 0; i < schema.size(); ++i) {
        if (const QString &stored = names[qsizetype(i)]; stored != schema[i].name)
            renamed << tr("“%1” is “%2”").arg(schema[i].name, stored);
        if (schema[i].type == Type::Boolean)
            booleans << schema[i].name;
        if (schema[i].type == Type::Tensor)
            arrays << schema[i].name;
    }
    QList<Note> notes;
    for (const auto &[columns, text] :
         {std::pair(renamed, tr("SQLite needs names that differ in more than case: %1.")),
          std::pair(booleans, tr("True and false are stored as 1 and 0: %1.")),
          std::pair(arrays, tr("Arrays are stored as JSON text: %1."))}) {
        if (!columns.isEmpty())
            notes << Note{text.arg(shortList(columns))};
    }
    return notes;
}

} // namespace

void requireNarrowEnough(const Source &source)
{
    const std::size_t columns = source.schema()->size();
    if (columns == 0)
        throw Error({.file = source.name()}, tr("The table has no columns."), tr("Leave it out."));
    if (columns > mostColumns) {
        throw Error({.file = source.name()},
                    tr("The table has %1 columns, and SQLite holds at most %2.")
                        .arg(grouped(columns), grouped(mostColumns)),
                    tr("Drop some columns, or choose another format."));
    }
}

QStringList storedNames(const Schema &schema)
{
    return uniqueNames(schema.names().replaceInStrings(QString(QChar()), QString()),
                       Qt::CaseInsensitive);
}

DatabaseWriter::DatabaseWriter(const QString &path, Target target, Job &job)
    : m_path(path)
    , m_job(job)
{
    if (target == Replace
        && (QFileInfo(path + "-wal").size() > 0 || QFileInfo(path + "-journal").size() > 0)) {
        // SQLite would apply the old database's log to the new one.
        throw Error({.file = path}, tr("The database is in use, or was not closed properly."),
                    tr("Close the program that uses it, or choose another name."));
    }
    if (target != Existing)
        m_newFile.emplace(path, target == Replace);
    m_connection.emplace(m_newFile ? m_newFile->temporaryPath() : path, path,
                         Connection::Access::Write);
    if (m_newFile) {
        // Nobody sees the file before it is whole and synced, so it needs no journal on disk.
        for (const char *setting :
             {"page_size = 32768", "journal_mode = MEMORY", "synchronous = OFF"})
            m_connection->run(QStringLiteral("PRAGMA ") + setting);
    }
    m_connection->watch([&job] { job.checkpoint(); });
    m_connection->run("BEGIN IMMEDIATE");
}

bool DatabaseWriter::hasTable(const QString &table)
{
    return !m_connection
                ->run(
                    "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE",
                    {table})
                .isEmpty();
}

void DatabaseWriter::dropTable(const QString &table)
{
    m_connection->run("DROP TABLE " + identifier(table));
}

Written DatabaseWriter::load(Source &source, const QString &table)
{
    // Rows are only appended, so a small cache, which stays in the processor's, is the quickest.
    m_connection->run("PRAGMA cache_size = -1024");
    m_connection->run("SAVEPOINT loading");
    try {
        Written written = insert(source, table);
        m_connection->run("RELEASE loading");
        return written;
    } catch (const GuessRevised &) {
        m_connection->run("ROLLBACK TO loading");
        m_connection->run("RELEASE loading");
        throw;
    }
}

Written DatabaseWriter::insert(Source &source, const QString &table)
{
    const std::shared_ptr<const Schema> schema = source.schema();
    const QStringList names = storedNames(*schema);
    if (!hasTable(table)) {
        QStringList columns;
        for (std::size_t i = 0; i < schema->size(); ++i)
            columns << identifier(names[qsizetype(i)]) + u' ' + storedType((*schema)[i].type);
        m_connection->run(
            QStringLiteral("CREATE TABLE %1 (%2)").arg(identifier(table), columns.join(u", ")));
    }

    constexpr std::size_t bytesPerWorker = 8 * MiB;
    constexpr std::size_t batchesBetweenWriteBacks = 32;
    Inserter inserter(*m_connection, table, names, m_path);
    Written written{.notes = notesOnStoring(*schema)};
    std::size_t batches = 0;
    source.scan(m_job, {.bytesPerWorker = bytesPerWorker},
                [&](const Batch &batch, std::size_t) -> Commit {
                    return [&, rows = std::make_shared<StorableRows>(inserter.storable(batch))] {
                        inserter.insert(*rows);
                        written.rows += rows->count;
                        if (m_newFile && ++batches % batchesBetweenWriteBacks == 0)
                            m_newFile->startWriteBack();
                    };
                });
    return written;
}

void DatabaseWriter::index(const QString &table, const QString &column)
{
    const QString existing =
        "SELECT 1 FROM pragma_index_list(?1) AS list, pragma_index_info(list.name) AS info "
        "WHERE info.seqno = 0 AND info.name = ?2 COLLATE NOCASE AND NOT list.partial";
    if (!m_connection->run(existing, {table, column}).isEmpty())
        return;
    QString name = table + "_by_" + column;
    while (!m_connection->run("SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE", {name})
                .isEmpty())
        name += u'_';
    // The page cache and each sorting thread take a share.
    const Reservation memory(8 * MiB, 96 * MiB);
    const std::size_t helpers = std::min<std::size_t>(m_job.threads() - 1, 3);
    m_connection->run(QStringLiteral("PRAGMA threads = %1").arg(helpers));
    m_connection->run(
        QStringLiteral("PRAGMA cache_size = -%1").arg(memory.bytes() / KiB / (helpers + 3)));
    m_connection->run(QStringLiteral("CREATE INDEX %1 ON %2 (%3)")
                          .arg(identifier(name), identifier(table), identifier(column)));
}

void DatabaseWriter::commit()
{
    m_job.checkpoint();
    m_connection->watch([] {});
    m_connection->run("COMMIT");
    m_connection.reset();
    if (m_newFile)
        m_newFile->commit();
}

} // namespace riffle::sqlite

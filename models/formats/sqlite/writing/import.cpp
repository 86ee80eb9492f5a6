#include "formats/sqlite/writing/import.h"

#include "core/wording.h"
#include "formats/opening/member_names.h"
#include "formats/sqlite/writing/database_writer.h"
#include "storage/compression/codec.h"
#include "storage/open_input.h"
#include "storage/output_file.h"

#include <QFileInfo>
#include <QHash>
#include <QSet>

namespace riffle::sqlite {

namespace {

bool isNamedLikeAKey(const QString &column)
{
    const QString name = column.toLower();
    return name == u"id" || name.endsWith(u"_id") || name.endsWith(u"_id_hash");
}

/// Its `name` is still that of its file.
void planTables(const SourceSpec &spec, QList<ImportTable> &tables, Job &job)
{
    job.checkpoint();
    const QString path = spec.paths.value(0);
    // A pipe's bytes are kept only while something is open on it.
    const std::shared_ptr<Input> pipe = isPipe(path) ? openFile(path, job) : nullptr;
    try {
        const std::shared_ptr<Source> source = openSource(spec, job);
        requireNarrowEnough(*source);
        ImportTable table{spec, source->name(), storedNames(*source->schema())};
        if (!spec.options.member.isEmpty() && spec.options.query.isEmpty()
            && !isPattern(spec.options.member))
            table.name = spec.options.member;
        std::ranges::copy_if(table.columns, std::back_inserter(table.indexed), isNamedLikeAKey);
        table.source = pipe ? source : nullptr;
        tables << table;
    } catch (const SeveralTables &several) {
        const qsizetype before = tables.size();
        for (const SourceMember &member : several.members()) {
            SourceSpec one = spec;
            one.options.member = member.name;
            if (member.kind == SourceMember::Kind::Table && member.size != 0U && one != spec
                && spec.paths.size() == 1)
                planTables(one, tables, job);
        }
        if (tables.size() == before)
            throw;
    }
}

/// Files that differ only in their endings, such as adult.data and adult.test, keep those.
void nameAfterFiles(QList<ImportTable> &tables)
{
    const auto fileOf = [](const ImportTable &table) {
        return withoutCompressionEnding(table.name).section(u'/', -1);
    };
    QHash<QString, QSet<QString>> filesCalled;
    for (const ImportTable &table : tables)
        filesCalled[tableNameFor(table.name).toLower()] << fileOf(table).toLower();
    QStringList names;
    for (const ImportTable &table : tables) {
        const QString name = tableNameFor(table.name);
        names << (filesCalled[name.toLower()].size() > 1
                      ? tableNameFor(fileOf(table).replace(u'.', u'_'))
                      : name);
    }
    names = uniqueNames(names, Qt::CaseInsensitive);
    for (qsizetype i = 0; i < tables.size(); ++i)
        tables[i].name = names[i];
}

void makeRoom(DatabaseWriter &writer, const QList<ImportTable> &tables, const QString &database,
              IfTableExists ifExists)
{
    for (const ImportTable &table : tables) {
        if (ifExists == IfTableExists::Append || !writer.hasTable(table.name))
            continue;
        if (ifExists == IfTableExists::Stop) {
            throw Error({.file = database}, tr("It already has a table “%1”.").arg(table.name),
                        tr("Choose whether to replace it or append to it (--replace, --append)."));
        }
        writer.dropTable(table.name);
    }
}

} // namespace

QString tableNameFor(const QString &file)
{
    QString name = withoutCompressionEnding(file).section(u'/', -1);
    const QString ending = name.section(u'.', 1).section(u'.', -1).toLower();
    if (std::ranges::any_of(formats(),
                            [&](const Format &format) { return format.endings.contains(ending); }))
        name.chop(ending.size() + 1);
    if (name.isEmpty() || name == tr("standard input"))
        return QStringLiteral("data");
    return name.startsWith(u"sqlite_", Qt::CaseInsensitive) ? u'_' + name : name;
}

QList<ImportTable> planImport(const QList<SourceSpec> &specs, Job &job)
{
    QList<ImportTable> tables;
    for (const SourceSpec &spec : specs)
        planTables(spec, tables, job);
    nameAfterFiles(tables);
    return tables;
}

void importTables(const QList<ImportTable> &tables, const QString &database, IfTableExists ifExists,
                  Job &job, const TableLoaded &loaded)
{
    for (const ImportTable &table : tables)
        requireNotAnInput(database, filesOf(table.spec));
    DatabaseWriter writer(
        database, QFileInfo(database).isFile() ? DatabaseWriter::Existing : DatabaseWriter::Create,
        job);
    makeRoom(writer, tables, database, ifExists);
    // Held until the next is open, so that an archive is listed only once.
    std::shared_ptr<Source> source;
    for (const ImportTable &table : tables) {
        job.beginStage(tr("Importing %1").arg(table.name));
        source = table.source ? table.source : openSource(table.spec, job);
        loaded(table, *source, withRestart([&] { return writer.load(*source, table.name); }));
    }
    for (const ImportTable &table : tables) {
        for (const QString &column : table.indexed) {
            job.beginStage(tr("Indexing %1").arg(column));
            writer.index(table.name, column);
        }
    }
    writer.commit();
}

} // namespace riffle::sqlite

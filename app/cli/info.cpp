#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "core/wording.h"
#include "statistics/summarise.h"

#include <QJsonArray>

namespace riffle::cli {

namespace {

QString shapeInWords(const Field &field)
{
    QStringList sizes;
    for (const std::size_t size : field.shape)
        sizes << grouped(size);
    return sizes.join(u" × ") + (field.sparse ? tr(", sparse") : QString());
}

QJsonObject columnInfo(const Field &field, Type type)
{
    QJsonObject column{{"name", field.name}, {"type", typeName(type)}};
    if (type == Type::Tensor) {
        QJsonArray shape;
        for (const std::size_t size : field.shape)
            shape << qint64(size);
        column[u"shape"] = shape;
        column[u"sparse"] = field.sparse;
    }
    return column;
}

void printInfoJson(const Source &source, const TableSummary &summary)
{
    const auto schema = source.schema();
    QJsonArray columns;
    for (std::size_t i = 0; i < schema->size(); ++i)
        columns << columnInfo((*schema)[i], summary.columns[i].type);
    QJsonArray notes;
    for (const Note &note : source.notes())
        notes << note.text;
    printJson(QJsonObject{{"format", source.format()},
                          {"rows", qint64(summary.rows)},
                          {"rows_set_aside", qint64(source.badRowCount())},
                          {"columns", columns},
                          {"options", source.detectedOptions()},
                          {"notes", notes}});
}

void printInfoText(const Source &source, const TableSummary &summary)
{
    const auto schema = source.schema();
    printLine(tr("%1: %2, %3 × %4")
                  .arg(printable(source.name()), source.format(),
                       counted(summary.rows, tr("row"), tr("rows")),
                       counted(schema->size(), tr("column"), tr("columns"))));
    QList<QStringList> table;
    for (std::size_t i = 0; i < schema->size(); ++i) {
        const Field &field = (*schema)[i];
        table << QStringList{
            {}, field.name, typeName(summary.columns[i].type), shapeInWords(field)};
    }
    printTable(table);
}

void printMembers(const QList<SourceMember> &members, bool json)
{
    QJsonArray tables;
    QJsonArray others;
    QList<QStringList> lines;
    for (const SourceMember &member : members) {
        QJsonObject described{{"name", member.name}};
        if (member.size)
            described[u"bytes"] = qint64(*member.size);
        const bool isTable = member.kind == SourceMember::Kind::Table;
        (isTable ? tables : others) << described;
        lines << QStringList{member.name, member.size ? byteSize(*member.size) : QString(),
                             isTable ? tr("table") : QString()};
    }
    if (json)
        return printJson(QJsonObject{{"members", tables}, {"other_members", others}});
    printTable(lines, {false, true});
    tell(tr("Choose a table with --member NAME."));
}

class Info final : public Command
{
public:
    void declare(Arguments &arguments) override { m_reading.declare(arguments); }

    void run(Job &job) override
    {
        std::shared_ptr<Source> source;
        try {
            source = m_reading.open(job);
        } catch (const SeveralTables &container) {
            return printMembers(container.members(), json);
        }
        const TableSummary summary = summarise(*source, job, {.basic = true});
        (json ? printInfoJson : printInfoText)(*source, summary);
        m_reading.report(*source);
    }

private:
    Reading m_reading;
};

} // namespace

std::unique_ptr<Command> infoCommand()
{
    return std::make_unique<Info>();
}

} // namespace riffle::cli

#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "core/value_text.h"
#include "core/wording.h"
#include "formats/text/json_string.h"

#include <QByteArray>

namespace riffle::cli {

namespace {

/// Numbers in their standard spelling are JSON already, but for those that are not finite.
void appendJsonNumbers(std::string_view numbers, Bytes &out)
{
    if (numbers.find('n') == std::string_view::npos)
        return out.append(numbers);
    QByteArray text(numbers.data(), qsizetype(numbers.size()));
    text.replace("-inf", "\"-Infinity\"").replace("-nan", "null").replace("nan", "null");
    out.append(text.replace("inf", "\"Infinity\"").toStdString());
}

/// One JSON array for each row from `first` up to `end`.
std::vector<Bytes> jsonRows(const Batch &batch, std::size_t first, std::size_t end)
{
    using namespace std::string_view_literals;
    std::vector<Bytes> rows(end - first);
    Column scratch;
    Column spelled;
    for (std::size_t column = 0; column < batch.schema().size(); ++column) {
        const Type type = batch.schema()[column].type;
        const Column &values = batch.values(column, scratch);
        if (!isTextual(type))
            formatValues(values, batch.schema()[column], spelled);
        for (std::size_t row = first; row < end; ++row) {
            Bytes &out = rows[row - first];
            out.append(column == 0 ? "["sv : ", "sv);
            if (values.missing[row])
                out.append("null"sv);
            else if (isTextual(type))
                appendJsonString(values.texts[row], out);
            else if (isTime(type))
                appendJsonString(spelled.texts[row], out);
            else
                appendJsonNumbers(spelled.texts[row], out);
        }
    }
    for (Bytes &row : rows)
        row.append(']');
    return rows;
}

/// Each row's number and then its cells, the long ones cut short.
QList<QStringList> shownRows(const Batch &batch, std::size_t first, std::size_t end)
{
    constexpr qsizetype widestCell = 100;
    QList<QStringList> rows;
    for (std::size_t row = first; row < end; ++row)
        rows << QStringList(QString::number(batch.firstRow + row));
    Column scratch;
    for (std::size_t column = 0; column < batch.schema().size(); ++column) {
        const Column &texts = batch.texts(column, scratch);
        for (std::size_t row = first; row < end; ++row) {
            const QString cell =
                shortened(toQString(texts.texts[row].substr(0, 4 * widestCell + 4)), widestCell);
            rows[qsizetype(row - first)] << (texts.missing[row] ? QStringLiteral("·") : cell);
        }
    }
    return rows;
}

class Rows final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        m_reading.declare(arguments);
        arguments.option("--from", "N", m_from, tr("The first row to print, counted from 0"));
        arguments.option("--count", "N", m_count, tr("How many rows to print (20)"));
    }

    void run(Job &job) override
    {
        const auto source = m_reading.open(job);
        if (json)
            printAsJson(*source, job);
        else
            printAsTable(*source, job);
        m_reading.report(*source);
    }

private:
    using VisitRange = std::function<Commit(const Batch &, std::size_t first, std::size_t end)>;

    void scanWanted(Source &source, Job &job, const VisitRange &visit) const
    {
        constexpr std::size_t bytesPerWorker = 8 * MiB;
        const std::uint64_t until = m_from + std::min(m_count, UINT64_MAX - m_from);
        const auto clip = [&](const Batch &batch, std::size_t) -> Commit {
            const std::uint64_t first = std::max(m_from, batch.firstRow);
            const std::uint64_t end = std::min(until, batch.firstRow + batch.rows());
            return first < end ? visit(batch, first - batch.firstRow, end - batch.firstRow)
                               : Commit();
        };
        source.scan(job, {.from = m_from, .until = until, .bytesPerWorker = bytesPerWorker}, clip);
    }

    void printAsJson(Source &source, Job &job) const
    {
        // Whether 51 is a number or text depends on every row.
        source.settle(job);
        const char *before = "[\n  ";
        scanWanted(source, job, [&](const Batch &batch, std::size_t first, std::size_t end) {
            return [&before, rows = jsonRows(batch, first, end)] {
                std::string text;
                for (const Bytes &row : rows)
                    text.append(std::exchange(before, ",\n  ")).append(asText(row));
                print(text);
            };
        });
        print(*before == '[' ? "[]\n" : "\n]\n");
    }

    void printAsTable(Source &source, Job &job) const
    {
        // More rows than this are printed as they come, which leaves no room for second thoughts.
        constexpr qsizetype rowsPerTable = 1000;
        if (m_count > rowsPerTable)
            source.settle(job);
        withRestart([&] {
            const auto schema = source.schema();
            QList<QStringList> table{QStringList(QString()) + schema->names()};
            QList<bool> alignRight{true};
            for (const Field &field : schema->fields)
                alignRight << isNumeric(field.type);
            scanWanted(source, job, [&](const Batch &batch, std::size_t first, std::size_t end) {
                return [&, rows = shownRows(batch, first, end)] {
                    if (table.size() > rowsPerTable)
                        printTable(std::exchange(table, {}), alignRight);
                    table << rows;
                };
            });
            printTable(table, alignRight);
        });
    }

    Reading m_reading;
    std::uint64_t m_from = 0;
    std::uint64_t m_count = 20;
};

} // namespace

std::unique_ptr<Command> rowsCommand()
{
    return std::make_unique<Rows>();
}

} // namespace riffle::cli

#include "core/wording.h"
#include "steps/columns/retype.h"
#include "steps/derive/step_source.h"
#include "steps/kinds.h"
#include "steps/parts.h"
#include "steps/rows/lots.h"

#include <QJsonArray>

namespace riffle {

namespace {

/// Rows from two tables of one schema. A record is its own table's, and a byte that says which.
class TwoTableBatch final : public Batch
{
public:
    TwoTableBatch(std::shared_ptr<const Schema> schema, const Batch &batch, std::size_t table)
        : Batch(std::move(schema), batch.rows())
    {
        m_batches[table] = &batch;
        m_tables.assign(rows(), std::uint8_t(table));
    }

    TwoTableBatch(std::shared_ptr<const Schema> schema, const std::array<Source *, 2> &tables,
                  Records records)
        : Batch(std::move(schema), records.size())
    {
        for (const std::string_view record : records) {
            m_tables.append(std::uint8_t(record.back()));
            m_records[m_tables.back()].append(record.substr(0, record.size() - 1));
        }
        for (const std::size_t table : {0, 1}) {
            if (!m_records[table].empty())
                m_unpacked[table] = tables[table]->unpack(m_records[table]);
            m_batches[table] = m_unpacked[table].get();
        }
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        return interleaved(&Batch::values, column, scratch);
    }
    const Column &texts(std::size_t column, Column &scratch) const override
    {
        return interleaved(&Batch::texts, column, scratch);
    }

    Records records(Column &scratch) const override
    {
        std::array<Column, 2> own;
        std::array<const std::string_view *, 2> next{};
        for (const std::size_t table : {0, 1})
            next[table] = m_batches[table] ? m_batches[table]->records(own[table]).data() : nullptr;
        scratch.reset(Type::Text, rows());
        for (std::size_t row = 0; row < rows(); ++row)
            scratch.texts[row] =
                recordWithByte(*next[m_tables[row]]++, m_tables[row], scratch.arena);
        return scratch.texts;
    }

private:
    const Column &interleaved(decltype(&Batch::values) cellsOf, std::size_t column,
                              Column &scratch) const
    {
        if (!m_batches[0] || !m_batches[1])
            return (m_batches[m_batches[0] ? 0 : 1]->*cellsOf)(column, scratch);
        std::array<Column, 2> own;
        const std::array cells{&(m_batches[0]->*cellsOf)(column, own[0]),
                               &(m_batches[1]->*cellsOf)(column, own[1])};
        std::array<std::size_t, 2> next{};
        scratch.reset(cells[0]->type);
        for (const std::uint8_t table : m_tables)
            scratch.append(*cells[table], next[table]++, 1);
        return scratch;
    }

    Buffer<std::uint8_t> m_tables;
    std::array<Buffer<std::string_view>, 2> m_records;
    std::array<std::unique_ptr<Batch>, 2> m_unpacked;
    std::array<const Batch *, 2> m_batches{};
};

/// One settled table after another of the same schema.
class TwoTables final : public StepSource
{
public:
    TwoTables(std::shared_ptr<Source> first, std::shared_ptr<Source> second, Job &job)
        : StepSource(std::move(first))
        , m_second(std::move(second))
        , m_counts{countRows(input(), job), countRows(*m_second, job)}
    {
    }

    std::optional<std::uint64_t> rowCount() const override { return m_counts[0] + m_counts[1]; }
    std::uint64_t estimatedBytes() const override
    {
        return input().estimatedBytes() + m_second->estimatedBytes();
    }
    QList<Note> notes() const override
    {
        QList<Note> ofSecond = m_second->notes();
        for (Note &note : ofSecond)
            note.text = tr("%1: %2").arg(m_second->name(), note.text);
        return input().notes() + ofSecond;
    }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return std::make_unique<TwoTableBatch>(schema(), tables(), records);
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const auto shared = schema();
        for (const std::size_t table : {0, 1}) {
            const std::uint64_t before = table * m_counts[0];
            if (scan.until <= before || scan.from >= before + m_counts[table])
                continue;
            Scan own = withoutWidening(scan);
            own.from -= std::min(before, own.from);
            own.until = scan.until - before >= m_counts[table] ? UINT64_MAX : scan.until - before;
            tables()[table]->scan(job, own, [&](const Batch &batch, std::size_t worker) {
                TwoTableBatch placed(shared, batch, table);
                placed.firstRow = before + batch.firstRow;
                return visit(placed, worker);
            });
        }
    }

private:
    std::array<Source *, 2> tables() const { return {&input(), m_second.get()}; }

    std::shared_ptr<Source> m_second;
    std::array<std::uint64_t, 2> m_counts;
};

/// The test file's column for each of the table's: by name, or by place if either has no names.
std::vector<std::size_t> matchColumns(const Schema &table, const Source &file)
{
    const auto test = file.schema();
    const bool byPlace = (!table.named || !test->named) && table.size() == test->size();
    std::vector<std::size_t> matched;
    for (const Field &field : table.fields) {
        const auto column = byPlace ? matched.size() : test->find(field.name);
        if (!column) {
            throw Error({.file = file.name()},
                        tr("The test file has no column “%1”.").arg(field.name),
                        tr("It needs the same columns as the training rows, so add it before any "
                           "step that changes them."));
        }
        matched.push_back(*column);
    }
    return matched;
}

/// The training rows decide, but for a type that holds more of the same kind.
Field fieldForBoth(Field field, const Field &test, const QString &file)
{
    if ((field.type == Type::Integer && test.type == Type::Real)
        || (field.type == Type::Date && test.type == Type::DateTime))
        field.type = test.type;
    if (field.sparse && test.sparse) {
        field.shape = std::max(field.shape, test.shape);
    } else if ((field.type == Type::Tensor || test.type == Type::Tensor)
               && std::tie(field.type, field.shape, field.element, field.sparse)
                      != std::tie(test.type, test.shape, test.element, test.sparse)) {
        throw Error({.file = file, .column = field.name},
                    tr("Its cells have another shape or element type than the training rows'."),
                    tr("Choose the test file that belongs to this table."));
    }
    if (field.labels != test.labels) {
        if (test.labels.empty())
            field.labels.clear();
        for (const std::string &label : test.labels) {
            if (!field.labels.empty() && std::ranges::count(field.labels, label) == 0)
                field.labels.push_back(label);
        }
    }
    return field;
}

std::shared_ptr<Source> applyTestFile(std::shared_ptr<Source> input, const Settings &settings,
                                      StepContext &context)
{
    const std::shared_ptr<Source> test = context.open(settings.value("file").toObject());
    input->settle(context.job);
    test->settle(context.job);
    const Schema table = *input->schema();
    if (partColumn(table)) {
        throw Error::wrongCall(tr("The rows are split already, so they take no test file."),
                               tr("Move the test file before the split."));
    }
    const std::vector<std::size_t> matched = matchColumns(table, *test);
    std::vector<Field> fields;
    for (std::size_t i = 0; i < table.size(); ++i)
        fields.push_back(fieldForBoth(table[i], (*test->schema())[matched[i]], test->name()));

    const auto asPart = [&](const std::shared_ptr<Source> &rows, Part part) {
        const auto conform = [=, file = rows->name()](const Schema &schema) {
            DerivedColumns columns;
            for (std::size_t i = 0; i < fields.size(); ++i) {
                columns.push_back(retypedColumn(schema, part == Part::Test ? matched[i] : i,
                                                fields[i], Misfits::Stop, file));
            }
            return columns;
        };
        return allInPart(deriveColumns(rows, conform), part);
    };
    return std::make_shared<TwoTables>(asPart(input, Part::Train), asPart(test, Part::Test),
                                       context.job);
}

} // namespace

StepKind testFileStep()
{
    return {.name = "test-file",
            .title = tr("Test rows from a file"),
            .group = "Training",
            .help = tr("Adds another file's rows as the test part. The steps that follow apply to "
                       "both, and are fitted on the training rows alone."),
            .settings = {{"file", tr("Test file"), Setting::Kind::File}},
            .apply = applyTestFile,
            .describe = [](const Settings &settings) {
                return tr("Test rows from %1")
                    .arg(settings.value("file")[u"paths"][0].toString().section(u'/', -1));
            }};
}

} // namespace riffle

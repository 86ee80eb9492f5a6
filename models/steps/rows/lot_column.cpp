#include "steps/derive/step_source.h"
#include "steps/rows/lots.h"

namespace riffle {

namespace {

/// A record is the input's, with the row's lot in one more byte.
class LotBatch final : public Batch
{
public:
    LotBatch(std::shared_ptr<const Schema> schema, std::size_t column, const Batch &input,
             const MarkRows &mark)
        : Batch(std::move(schema), input.rows())
        , m_column(column)
        , m_input(&input)
        , m_mark(&mark)
    {
        firstRow = input.firstRow;
    }

    LotBatch(std::shared_ptr<const Schema> schema, std::size_t column, const Source &input,
             Records records)
        : Batch(std::move(schema), records.size())
        , m_column(column)
    {
        for (const std::string_view record : records) {
            m_records.append(record.substr(0, record.size() - 1));
            m_lots.append(std::uint8_t(record.back()));
        }
        m_unpacked = input.unpack(m_records);
        m_input = m_unpacked.get();
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        if (column != m_column)
            return m_input->values(column, scratch);
        std::array<std::string_view, noLot + 1> names{};
        std::ranges::copy(schema()[column].labels, names.begin());
        scratch.reset(Type::Category, rows());
        std::string_view *text = scratch.texts.data();
        std::uint8_t *missing = scratch.missing.data();
        for (const std::uint8_t lot : lots()) {
            *text++ = names[lot];
            *missing++ = lot == noLot;
        }
        return scratch;
    }

    const Column &texts(std::size_t column, Column &scratch) const override
    {
        return column == m_column ? values(column, scratch) : m_input->texts(column, scratch);
    }

    Records records(Column &scratch) const override
    {
        Column own;
        const Records inner = m_input->records(own);
        scratch.reset(Type::Text, rows());
        for (std::size_t row = 0; row < rows(); ++row)
            scratch.texts[row] = recordWithByte(inner[row], lots()[row], scratch.arena);
        return scratch.texts;
    }

private:
    const Buffer<std::uint8_t> &lots() const
    {
        if (m_lots.size() < rows()) {
            m_lots.assign(rows(), 0);
            (*m_mark)(*m_input, m_lots);
        }
        return m_lots;
    }

    std::size_t m_column;
    Buffer<std::string_view> m_records;
    std::unique_ptr<Batch> m_unpacked;
    const Batch *m_input = nullptr;
    const MarkRows *m_mark = nullptr;
    mutable Buffer<std::uint8_t> m_lots;
};

class LotColumn final : public StepSource
{
public:
    LotColumn(std::shared_ptr<Source> source, Field field, MarkRows mark,
              std::optional<std::size_t> replaced)
        : StepSource(std::move(source))
        , m_mark(std::move(mark))
        , m_column(replaced.value_or(input().schema()->size()))
    {
        Schema schema = *input().schema();
        schema.fields.resize(std::max(schema.size(), m_column + 1));
        schema.fields[m_column] = std::move(field);
        schema.named = true;
        m_schema = std::make_shared<Schema>(std::move(schema));
    }

    std::shared_ptr<const Schema> schema() const override { return m_schema; }
    std::uint64_t reachableRows() const override { return input().reachableRows(); }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        input().scan(job, withoutWidening(scan), [&](const Batch &batch, std::size_t worker) {
            return visit(LotBatch(m_schema, m_column, batch, m_mark), worker);
        });
    }

    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return std::make_unique<LotBatch>(m_schema, m_column, input(), records);
    }

private:
    MarkRows m_mark;
    std::size_t m_column;
    std::shared_ptr<const Schema> m_schema;
};

} // namespace

std::shared_ptr<Source> withLots(std::shared_ptr<Source> input, Field field, MarkRows mark,
                                 std::optional<std::size_t> replaced)
{
    return std::make_shared<LotColumn>(std::move(input), std::move(field), std::move(mark),
                                       replaced);
}

std::shared_ptr<Source> allInPart(std::shared_ptr<Source> table, Part part)
{
    Field field = partField(*table->schema());
    return withLots(std::move(table), std::move(field),
                    [part](const Batch &, Buffer<std::uint8_t> &marks) {
                        std::ranges::fill(marks, std::uint8_t(part));
                    });
}

std::string_view recordWithByte(std::string_view record, std::uint8_t byte, Arena &arena)
{
    *std::ranges::copy(record, arena.room(record.size() + 1)).out = char(byte);
    return arena.keep(record.size() + 1);
}

} // namespace riffle

#include "steps/derive/derived_columns.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/step_source.h"

#include <cmath>
#include <map>

namespace riffle {

namespace {

/// The columns that were planned for one schema of the input.
struct Derivation
{
    Schema input;
    DerivedColumns columns;
    Schema schema;
    Packing packing;
};

Schema derivedSchema(const Schema &input, const DerivedColumns &columns)
{
    if (columns.empty())
        throw Error::wrongCall(tr("This step would leave no columns."));
    Schema schema{.named = input.named, .title = input.title};
    for (const DerivedColumn &column : columns) {
        if (column.isLabel || (column.origin && column.origin == input.label))
            schema.label = schema.size();
        if (column.isWeight || (column.origin && column.origin == input.weight))
            schema.weight = schema.size();
        if (!column.origin || input[*column.origin].name != column.field.name)
            schema.named = true;
        schema.fields.push_back(column.field);
    }
    const QStringList names = uniqueNames(schema.names());
    for (std::size_t i = 0; i < schema.size(); ++i)
        schema.fields[i].name = names[qsizetype(i)];
    return schema;
}

/// Unlike sameCell(), it tells 0.0 from -0.0.
bool sameBits(const Column &numbers, std::size_t row, std::size_t other)
{
    return sameCell(numbers, row, numbers, other)
           && (numbers.type != Type::Real
               || std::signbit(numbers.reals[row]) == std::signbit(numbers.reals[other]));
}

std::string_view spelledNumber(const Column &numbers, std::size_t row, Arena &arena)
{
    char *start = arena.room(longestValueText);
    const char *end = numbers.type == Type::Real
                          ? formatReal(numbers.reals[row], start)
                          : formatInteger(numbers.integers[row], numbers.type, start);
    return arena.keep(std::size_t(end - start));
}

class DerivedBatch final : public Batch
{
public:
    DerivedBatch(const std::shared_ptr<const Derivation> &derivation, const Batch &input,
                 std::unique_ptr<Batch> owned = {})
        : Batch({derivation, &derivation->schema}, input.rows())
        , m_derivation(*derivation)
        , m_input(input)
        , m_owned(std::move(owned))
    {
        firstRow = input.firstRow;
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const DerivedColumn &derived = m_derivation.columns[column];
        if (!derived.make)
            return m_input.values(*derived.origin, scratch);
        if (!derived.remembered)
            return derived.make(m_input, scratch);
        Remembered &made = m_remembered[column];
        if (!made.values)
            made.values = &derived.make(m_input, made.scratch);
        return *made.values;
    }

    const Column &texts(std::size_t column, Column &scratch) const override
    {
        const DerivedColumn &derived = m_derivation.columns[column];
        if (!derived.make)
            return m_input.texts(*derived.origin, scratch);
        if (isTextual(derived.field.type))
            return values(column, scratch);
        Column valuesScratch;
        const Column &made = values(column, valuesScratch);
        if (derived.keepsSpelling && m_input.schema()[*derived.origin].type != Type::Boolean)
            spellChanges(*derived.origin, made, scratch);
        else
            formatValues(made, derived.field, scratch);
        return scratch;
    }

    Records records(Column &scratch) const override
    {
        return m_derivation.packing == Packing::InputRecords ? m_input.records(scratch)
                                                             : Batch::records(scratch);
    }

private:
    struct Remembered
    {
        Column scratch;
        const Column *values = nullptr;
    };

    /// The origin's own texts, but for the cells that `made` has changed.
    void spellChanges(std::size_t origin, const Column &made, Column &texts) const
    {
        Column before;
        if (made.type == Type::Real)
            editableReals(m_input, origin, before);
        else
            editableValues(m_input, origin, before);
        editableTexts(m_input, origin, texts).missing = made.missing;
        std::optional<std::size_t> lastSpelled;
        for (std::size_t row = 0; row < rows(); ++row) {
            if (made.missing[row] == before.missing[row]
                && (made.missing[row] || sameCell(made, row, before, row)))
                continue;
            if (made.missing[row])
                texts.texts[row] = {};
            else if (lastSpelled && sameBits(made, row, *lastSpelled))
                texts.texts[row] = texts.texts[*lastSpelled];
            else
                texts.texts[row] = spelledNumber(made, *(lastSpelled = row), texts.arena);
        }
    }

    const Derivation &m_derivation; ///< Kept alive by the schema.
    const Batch &m_input;
    std::unique_ptr<Batch> m_owned;
    mutable std::map<std::size_t, Remembered> m_remembered;
};

class DerivedSource final : public StepSource
{
public:
    DerivedSource(std::shared_ptr<Source> source,
                  std::function<DerivedColumns(const Schema &)> plan, Packing packing)
        : StepSource(std::move(source))
        , m_plan(std::move(plan))
        , m_packing(packing)
    {
        derivationFor(*input().schema());
    }

    std::shared_ptr<const Schema> schema() const override
    {
        const auto derivation = derivationFor(*input().schema());
        return {derivation, &derivation->schema};
    }

    std::uint64_t reachableRows() const override { return input().reachableRows(); }

    std::uint64_t estimatedBytes() const override
    {
        if (m_packing == Packing::InputRecords || !rowCount())
            return input().estimatedBytes();
        std::uint64_t bytes = 0;
        std::uint64_t sparseBytes = 0;
        for (const Field &field : schema()->fields) {
            bytes += field.type == Type::Tensor && !field.sparse ? field.bytesPerCell() + 1 : 16;
            sparseBytes += field.sparse ? 2 * input().estimatedBytes() : 0;
        }
        return bytes * *rowCount() + sparseBytes;
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const auto expected = input().schema();
        const auto usual = derivationFor(*expected);
        input().scan(job, withoutWidening(scan), [&](const Batch &batch, std::size_t worker) {
            const bool isUsual = &batch.schema() == expected.get();
            return visit(DerivedBatch(isUsual ? usual : derivationFor(batch.schema()), batch),
                         worker);
        });
    }

    std::unique_ptr<Batch> unpack(Records records) const override
    {
        if (m_packing == Packing::OwnValues)
            return Source::unpack(records);
        std::unique_ptr<Batch> owned = input().unpack(records);
        const Batch &batch = *owned;
        return std::make_unique<DerivedBatch>(derivationFor(batch.schema()), batch,
                                              std::move(owned));
    }

private:
    std::shared_ptr<const Derivation> derivationFor(const Schema &schema) const
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_latest || m_latest->input != schema) {
            DerivedColumns columns = m_plan(schema);
            Schema derived = derivedSchema(schema, columns);
            m_latest = std::make_shared<Derivation>(
                Derivation{schema, std::move(columns), std::move(derived), m_packing});
        }
        return m_latest;
    }

    std::function<DerivedColumns(const Schema &)> m_plan;
    Packing m_packing;
    mutable std::mutex m_mutex;
    mutable std::shared_ptr<const Derivation> m_latest;
};

} // namespace

DerivedColumns unchangedColumns(const Schema &schema)
{
    return replacingColumns(schema, {}, {});
}

DerivedColumns replacingColumns(const Schema &schema, const std::vector<std::size_t> &chosen,
                                const std::function<DerivedColumns(std::size_t place)> &replace)
{
    std::vector<std::optional<std::size_t>> places(schema.size());
    for (std::size_t place = 0; place < chosen.size(); ++place)
        places[chosen[place]] = place;

    DerivedColumns columns;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        if (places[column])
            std::ranges::move(replace(*places[column]), std::back_inserter(columns));
        else
            columns.push_back({schema[column], column});
    }
    return columns;
}

std::shared_ptr<Source> deriveColumns(std::shared_ptr<Source> input,
                                      std::function<DerivedColumns(const Schema &)> plan,
                                      Packing packing)
{
    return std::make_shared<DerivedSource>(std::move(input), std::move(plan), packing);
}

} // namespace riffle

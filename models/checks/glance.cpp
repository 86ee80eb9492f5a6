#include "checks/glance.h"

#include "checks/check.h"
#include "steps/derive/derived_columns.h"
#include "steps/derive/row_selection.h"
#include "steps/derive/step_source.h"
#include "steps/derive/stored_copy.h"
#include "steps/rows/part_rows.h"

namespace riffle {

namespace {

/// About `wanted` training rows, picked at random from a few stretches along the table so that the
/// rest is never read. It serves one whole scan on one thread.
class SpreadRows final : public StepSource
{
public:
    SpreadRows(std::shared_ptr<Source> table, std::uint64_t rows, std::uint64_t wanted)
        : StepSource(std::move(table))
        , m_rows(rows)
        , m_wanted(wanted)
    {
    }

    std::optional<std::uint64_t> rowCount() const override { return std::nullopt; }
    std::uint64_t estimatedBytes() const override { return 0; }

    void scan(Job &job, const Scan &, const Visitor &visit) override
    {
        constexpr std::uint64_t widestSpacing = 32;
        const std::uint64_t covered = std::min(m_rows, widestSpacing * m_wanted);
        const std::uint64_t stretches = covered == m_rows ? 1 : 32;
        std::uint64_t taken = 0;
        for (std::uint64_t stretch = 0; stretch < stretches; ++stretch) {
            const std::uint64_t from = m_rows / stretches * stretch;
            const Scan wanted{.from = from, .until = from + covered / stretches};
            input().scan(job, wanted, [&](const Batch &batch, std::size_t worker) {
                const std::vector<std::uint32_t> chosen = chosenRows(batch, wanted, covered);
                GatheredBatch some(batch, chosen);
                some.firstRow = std::exchange(taken, taken + chosen.size());
                return chosen.empty() ? Commit() : visit(some, worker);
            });
        }
    }

private:
    std::vector<std::uint32_t> chosenRows(const Batch &batch, const Scan &stretch,
                                          std::uint64_t covered) const
    {
        Buffer<Part> parts;
        readParts(batch, partColumn(batch.schema()), parts);
        std::vector<std::uint32_t> chosen;
        for (std::uint32_t i = 0; i < batch.rows(); ++i) {
            const std::uint64_t row = batch.firstRow + i;
            if (row >= stretch.from && row < stretch.until && parts[i] == Part::Train
                && scrambled(row) % covered < m_wanted)
                chosen.push_back(i);
        }
        return chosen;
    }

    std::uint64_t m_rows;
    std::uint64_t m_wanted;
};

bool hasPlainColumn(const Schema &schema)
{
    const auto tensors = std::size_t(std::ranges::count(schema.fields, Type::Tensor, &Field::type));
    return tensors + partColumn(schema).has_value() < schema.size();
}

/// No finding of a glance is about a tensor, and images may have to be unpacked to be sampled.
std::shared_ptr<Source> withoutTensors(const std::shared_ptr<Source> &table, const QString &label)
{
    return deriveColumns(table, [label](const Schema &schema) {
        DerivedColumns columns = unchangedColumns(schema);
        std::erase_if(columns, [&](const DerivedColumn &column) {
            return column.field.type == Type::Tensor && column.field.name != label;
        });
        return columns;
    });
}

/// A small table's sample is small too, so that it adds little to a job that is quick anyway.
std::uint64_t affordableRows(const Source &table, std::uint64_t rows)
{
    constexpr std::uint64_t fewestRows = 128;
    constexpr std::uint64_t mostRows = 2000;
    constexpr std::uint64_t mostBytes = 128 * KiB;
    const std::uint64_t rowBytes =
        std::max<std::uint64_t>(table.estimatedBytes() / std::max<std::uint64_t>(rows, 1),
                                sizeof(double) * table.schema()->size());
    if (std::min(rows, fewestRows) * rowBytes > mostBytes)
        return 0;
    const auto bytes = std::clamp<std::uint64_t>(rows * rowBytes / 128, 32 * KiB, mostBytes);
    return std::min(rows, std::clamp(bytes / rowBytes, fewestRows, mostRows));
}

} // namespace

QList<Finding> glanceAt(const std::shared_ptr<Source> &table, const QString &label,
                        const QStringList &leftOut, Job &job)
{
    const std::uint64_t rows = countRows(*table, job);
    const std::uint64_t wanted = affordableRows(*table, rows);
    if (wanted == 0 || !hasPlainColumn(*table->schema()))
        return {};
    // So little is not worth a second thread.
    Job alone(1);
    const auto sample = storedCopy(
        withoutParts(std::make_shared<SpreadRows>(withoutTensors(table, label), rows, wanted)),
        alone);
    QList<Finding> findings = check({.table = sample,
                                     .label = label,
                                     .leftOut = leftOut,
                                     .graveOnly = true,
                                     .isSample = sample->rowCount() < rows},
                                    alone)
                                  .findings;
    // With no label named, the checks guess one.
    findings.removeIf([&](const Finding &finding) {
        return label.isEmpty() && finding.kind == Finding::Kind::LabelLeak;
    });
    return findings;
}

} // namespace riffle

#include "statistics/scan/summary_plan.h"

#include "core/wording.h"

namespace riffle {

SummaryPlan::SummaryPlan(const Source &source, const SummaryOptions &options)
    : options(options)
    , sourceName(source.name())
    , schema(source.schema())
    , profile(ProfileSize::forTable(schema->size(), source.estimatedBytes()))
    , traceBits(schema->size() <= 128    ? 5
                : schema->size() <= 1024 ? 3
                                         : 1)
    , counting(schema->size())
{
    if (!options.weight.isEmpty())
        weight = schema->indexOf(options.weight);
    else if (!options.unweighted)
        weight = schema->weight;
    if (weight && !isNumeric((*schema)[*weight].type) && (*schema)[*weight].type != Type::Boolean) {
        throw Error({.file = sourceName, .column = (*schema)[*weight].name},
                    tr("Weights must be numbers, but this column is of type %1.")
                        .arg(typeName((*schema)[*weight].type)),
                    tr("Choose another column as the weight."));
    }
    if (!options.by.isEmpty())
        by = schema->indexOf(options.by);
    if (by && (*schema)[*by].type == Type::Tensor)
        refuseClasses();

    if (options.basic)
        profile.exactValues = std::min(profile.exactValues, mostCategories);
    for (std::size_t i = 0; i < schema->size(); ++i)
        counting[i] = !options.basic || (*schema)[i].type == Type::Text;
}

std::size_t SummaryPlan::mostClasses() const
{
    constexpr std::size_t mostTotals = 100'000;
    return std::clamp<std::size_t>(mostTotals / schema->size(), 10, mostCategories);
}

void SummaryPlan::refuseClasses() const
{
    throw Error({.file = sourceName, .column = options.by},
                tr("This column has more than %1 distinct values, too many to split the "
                   "statistics by.")
                    .arg(grouped(mostClasses())),
                tr("Choose a column that holds classes."));
}

std::uint64_t SummaryPlan::traceMarkAfter(std::uint64_t rows) const
{
    const int dropped = std::max(0, int(std::bit_width(rows)) - traceBits);
    return ((rows >> dropped) + 1) << dropped;
}

std::size_t SummaryPlan::bytes() const
{
    const std::size_t figures = 2 * KiB + (std::size_t(1) << traceBits) * 32 * sizeof(TracePoint);
    const std::size_t classes = by ? 2 * mostClasses() * sizeof(Totals) : 0;
    std::size_t total = 0;
    for (std::size_t i = 0; i < schema->size(); ++i) {
        const Field &field = (*schema)[i];
        total += classes + (counting[i] ? profile.bytes() + figures : 4 * sizeof(Totals));
        if (field.sparse && field.elementsPerCell() <= SparseFeatures::widest)
            total += field.elementsPerCell() * SparseFeatures::bytesEach;
    }
    return total;
}

std::size_t SummaryPlan::bytesPerWorker() const
{
    constexpr std::size_t bytesPerElement = sizeof(double) + 2 * sizeof(Counted);
    std::size_t total = (options.basic ? 1 : 3) * MiB;
    for (const Field &field : schema->fields) {
        total += 2 * sizeof(Totals) * (by ? 1 + mostClasses() : 1);
        if (field.type == Type::Tensor && !field.sparse)
            total += field.elementsPerCell() * bytesPerElement;
    }
    return total;
}

} // namespace riffle

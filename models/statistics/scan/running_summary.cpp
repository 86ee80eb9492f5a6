#include "statistics/scan/running_summary.h"

namespace riffle {

namespace {

void addTracePoint(std::vector<TracePoint> &trace, std::uint64_t rows, const Moments &moments)
{
    if (moments.weight > 0 && (trace.empty() || trace.back().rows < rows))
        trace.push_back({rows, moments.mean(), moments.deviation()});
}

/// A column that widened has whole extremes for some of its batches only.
Totals totalsAs(Type type, Totals totals)
{
    if (type == Type::Real) {
        totals.minInteger = Totals().minInteger;
        totals.maxInteger = Totals().maxInteger;
    }
    return totals;
}

} // namespace

RunningSummary::RunningSummary(SummaryPlan &plan, std::size_t threads)
    : m_plan(plan)
    , m_threads(threads)
{
    m_columns.reserve(plan.schema->size());
    for (const Field &field : plan.schema->fields) {
        m_columns.push_back(
            {.valueType = valueTypeOf(field), .profile = ValueProfile(plan.profile)});
        if (field.sparse && field.elementsPerCell() <= SparseFeatures::widest)
            m_columns.back().features = std::make_shared<SparseFeatures>(field.elementsPerCell());
    }
}

void RunningSummary::add(const Digest &digest)
{
    addClasses(digest);
    extendTraces(digest);
    forEachColumn([&](std::size_t index) { addToColumn(index, digest); });
    for (const Digest::Sparse &sparse : digest.sparse)
        addFeatures(sparse, digest.weights);
    m_rows += digest.rows;
}

/// On a very wide table this takes longer than reading does, so the columns are shared out.
void RunningSummary::forEachColumn(const std::function<void(std::size_t)> &work) const
{
    constexpr std::size_t columnsEach = 128;
    Job job(m_columns.size() < 4 * columnsEach || m_plan.options.basic ? 1 : m_threads);
    Workers(job, 0).run([&](std::uint64_t task, std::size_t) -> std::optional<Commit> {
        const std::size_t end = std::min((task + 1) * columnsEach, m_columns.size());
        for (std::size_t index = task * columnsEach; index < end; ++index)
            work(index);
        return end < m_columns.size() ? std::optional(Commit()) : std::nullopt;
    });
}

void RunningSummary::addToColumn(std::size_t index, const Digest &digest)
{
    ColumnState &column = m_columns[index];
    const Digest::Part &part = digest.parts[index];
    if (part.type == Type::Real)
        column.valueType = Type::Real;
    column.totals.merge(part.totals);
    if (!m_plan.counting[index].load(std::memory_order_relaxed))
        return;
    const std::size_t counted = index == 0 ? 0 : digest.parts[index - 1].countedEnd;
    const std::size_t texts = index == 0 ? 0 : digest.parts[index - 1].textsEnd;
    column.profile.add({digest.counted.data() + counted, part.countedEnd - counted},
                       digest.texts.data() + texts, column.valueType);
    if (m_plan.options.basic && !column.profile.isExact())
        m_plan.counting[index] = false;
}

void RunningSummary::extendTraces(const Digest &digest)
{
    const std::size_t marks = digest.traceMarks.size();
    for (std::size_t i = 0; i < digest.untilMarks.size(); ++i) {
        ColumnState &column = m_columns[i / marks];
        Moments moments = column.totals.moments;
        moments.merge(digest.untilMarks[i]);
        addTracePoint(column.trace, digest.traceMarks[i % marks], moments);
    }
}

void RunningSummary::addClasses(const Digest &digest)
{
    for (std::size_t number = 0; number < digest.classes.size(); ++number) {
        const Digest::Class &found = digest.classes[number];
        const auto [entry, isNew] = m_classes.try_emplace(found.key);
        ClassSummary &summary = entry->second;
        if (isNew) {
            if (found.key)
                summary.label = found.text;
            summary.columns.resize(m_columns.size());
        }
        if (m_classes.size() > m_plan.mostClasses())
            m_plan.refuseClasses();
        summary.rows += found.rows;
        for (std::size_t i = 0; i < m_columns.size(); ++i)
            summary.columns[i].merge(digest.classTotals[i * digest.classes.size() + number]);
    }
}

void RunningSummary::addFeatures(const Digest::Sparse &sparse, std::span<const double> weights)
{
    SparseFeatures *const features = m_columns[sparse.column].features.get();
    const Column &cells = sparse.cells;
    for (std::size_t row = 0; features && row < cells.size(); ++row) {
        if (cells.missing[row])
            continue;
        const double weight = weights.empty() ? 1 : weights[row];
        features->addRows(1, weight);
        for (std::size_t i = cells.starts[row]; i < cells.starts[row + 1]; ++i) {
            constexpr std::size_t ahead = 24;
            features->prefetch(cells.indices[std::min(i + ahead, cells.indices.size() - 1)]);
            features->add(cells.indices[i], cells.reals[i], weight);
        }
    }
}

ColumnSummary RunningSummary::describeColumn(std::size_t index) const
{
    const Field &field = (*m_plan.schema)[index];
    const ColumnState &column = m_columns[index];
    ColumnSummary summary{.name = field.name,
                          .valueType = column.valueType,
                          .totals = totalsAs(column.valueType, column.totals)};
    if (field.type == Type::Text && !field.freeText && column.profile.isExact()
        && isCategory(column.profile.distinct(), column.totals.count))
        summary.valueType = Type::Category;
    summary.type = field.type == Type::Tensor ? Type::Tensor : summary.valueType;
    if (m_plan.options.basic)
        return summary;

    column.profile.describe(summary);
    summary.trace.reserve(column.trace.size() + 1);
    summary.trace.assign(column.trace.begin(), column.trace.end());
    addTracePoint(summary.trace, m_rows, column.totals.moments);
    return summary;
}

std::vector<ClassSummary> RunningSummary::describeClasses() const
{
    if (!m_plan.by)
        return {};
    const Type type = m_columns[*m_plan.by].valueType;
    // Numbers go by size and text by its bytes. The rows with no label come last.
    std::map<std::tuple<bool, double, std::string>, ClassSummary> ordered;
    for (auto [key, summary] : m_classes) {
        const bool isNumber = key && !isTextual(type);
        if (isNumber)
            summary.label = textOfKey(*key, type);
        for (std::size_t i = 0; i < m_columns.size(); ++i)
            summary.columns[i] = totalsAs(m_columns[i].valueType, summary.columns[i]);
        const std::tuple place(!key, isNumber ? numberOfKey(*key, type) : 0,
                               summary.label.value_or(""));
        ordered.emplace(place, std::move(summary));
    }
    std::vector<ClassSummary> classes;
    classes.reserve(ordered.size());
    for (auto &[place, summary] : ordered)
        classes.push_back(std::move(summary));
    return classes;
}

TableSummary RunningSummary::partial() const
{
    TableSummary summary{.options = m_plan.options, .rows = m_rows, .classes = describeClasses()};
    if (m_plan.weight)
        summary.weight = (*m_plan.schema)[*m_plan.weight].name;
    summary.columns.resize(m_columns.size());
    forEachColumn([&](std::size_t index) { summary.columns[index] = describeColumn(index); });
    return summary;
}

TableSummary RunningSummary::complete() const
{
    TableSummary summary = partial();
    summary.complete = true;
    for (std::size_t i = 0; i < m_columns.size(); ++i)
        summary.columns[i].features = m_columns[i].features;
    return summary;
}

} // namespace riffle

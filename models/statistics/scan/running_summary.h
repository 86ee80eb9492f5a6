#pragma once

#include "statistics/scan/digest.h"

#include <map>

namespace riffle {

/// The summary of the rows so far, which takes their digests in order.
class RunningSummary
{
public:
    RunningSummary(SummaryPlan &plan, std::size_t threads);

    void add(const Digest &digest);

    std::uint64_t rows() const { return m_rows; }
    TableSummary partial() const;
    /// Nothing is added afterwards.
    TableSummary complete() const;

private:
    struct ColumnState
    {
        Type valueType;
        Totals totals{};
        ValueProfile profile;
        std::vector<TracePoint> trace{};
        std::shared_ptr<SparseFeatures> features{};
    };

    void forEachColumn(const std::function<void(std::size_t)> &work) const;
    void addToColumn(std::size_t index, const Digest &digest);
    void extendTraces(const Digest &digest);
    void addClasses(const Digest &digest);
    void addFeatures(const Digest::Sparse &sparse, std::span<const double> weights);
    ColumnSummary describeColumn(std::size_t index) const;
    std::vector<ClassSummary> describeClasses() const;

    SummaryPlan &m_plan;
    std::size_t m_threads;
    std::uint64_t m_rows = 0;
    std::vector<ColumnState> m_columns;
    std::map<std::optional<ValueKey>, ClassSummary> m_classes;
};

} // namespace riffle

#pragma once

#include "core/source.h"
#include "statistics/summary.h"

namespace riffle {

/// The table under check, and the role of each of its columns.
struct Subject
{
    /// The table's schema is settled, and the summary is its full one.
    Subject(std::shared_ptr<Source> source, std::shared_ptr<const TableSummary> tableSummary,
            const QString &labelName, const QStringList &leftOut, Job &job);

    /// Reads the test table's types, and pairs its columns with the table's.
    void addTest(std::shared_ptr<Source> source, Job &job);

    const ColumnSummary &column(std::size_t index) const { return summary->columns[index]; }
    const QString &nameOf(std::size_t index) const { return column(index).name; }
    QStringList namesOf(const std::vector<std::size_t> &columns) const;
    /// The label, if any, and then the features.
    std::vector<std::size_t> usedColumns() const;
    /// Whether the column is a category, or a label that holds classes.
    bool holdsClasses(std::size_t index) const;
    /// Whether the column names its rows rather than describes them.
    bool isId(std::size_t index) const { return std::ranges::binary_search(ids, index); }
    /// The chance that two rows are equal in these columns, were the columns independent.
    double chanceOfAgreeingIn(const std::vector<std::size_t> &columns) const;

    std::shared_ptr<Source> table;
    std::shared_ptr<const Schema> schema;
    std::shared_ptr<const TableSummary> summary;
    std::optional<std::size_t> label{};
    bool labelGuessed = false;
    bool isSample = false;
    std::vector<std::size_t> features{};
    std::vector<std::size_t> ids{}; ///< Among the features.
    /// What makes two rows the same: the features but for ids, if the others can tell rows apart.
    std::vector<std::size_t> compared{};

    std::shared_ptr<Source> test{};
    std::uint64_t testRows = 0;
    /// Where each column is in the test table. Only the label and columns left out may be absent.
    std::vector<std::optional<std::size_t>> inTest{};
};

} // namespace riffle

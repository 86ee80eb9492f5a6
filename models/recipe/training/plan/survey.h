#pragma once

#include "recipe/training/training.h"
#include "statistics/column_roles.h"
#include "statistics/summary.h"
#include "steps/fit/value_counts.h"

#include <map>

namespace riffle {

/// The images of a table that is array files and no more. They are bytes and never missing, so a
/// plan need not read them.
std::vector<std::size_t> plainImages(const AppliedSteps &applied);

/// What an export is planned from: a settled table, and figures that are each found once.
class TrainingSurvey
{
public:
    /// `table` is the result of the steps, or a part of it.
    TrainingSurvey(std::shared_ptr<Source> table, const AppliedSteps &applied, Job &job);

    const std::shared_ptr<Source> &table() const { return m_table; }
    const Schema &schema() const { return *m_schema; }
    std::uint64_t rows() const { return m_summary.rows; }
    /// Category also where text turned out to be one.
    Type type(std::size_t column) const { return m_summary.columns[column].type; }
    const Totals &totals(std::size_t column) const { return m_summary.columns[column].totals; }

    /// The column's values among the rows of a part, unless there are more than `most`.
    std::optional<ValueCounts> values(std::size_t column, Part part, std::size_t most,
                                      Job &job) const;

    /// Whether it numbers the rows, or is named like an id and may differ in each.
    bool isRowId(std::size_t column) const;
    /// Whether it holds nothing but yes and no, or 0 and 1.
    bool isIndicator(std::size_t column) const;
    bool isConstant(std::size_t column, Job &job) const;
    /// Whether it was there before the recipe's first join, if it has one.
    bool precedesJoin(std::size_t column) const;
    /// Whether its text starts with lists such as [0.1, 0.5].
    bool holdsNumberLists(std::size_t column, Job &job) const;
    /// The reader's note on a column that stays text until the user says what it is.
    std::optional<Note> doubtAbout(std::size_t column) const;

private:
    std::shared_ptr<Source> m_table;
    TableSummary m_summary;
    std::shared_ptr<const Schema> m_schema;
    QList<Note> m_notes;
    std::shared_ptr<const Schema> m_beforeJoin;
    mutable std::mutex m_mutex;
    mutable std::map<std::tuple<std::size_t, Part, std::size_t>, std::optional<ValueCounts>>
        m_values;
};

} // namespace riffle

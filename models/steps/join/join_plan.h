#pragma once

#include "core/source.h"
#include "steps/join/join_keys.h"

namespace riffle {

enum class JoinKind : std::uint8_t { Inner, Left, Full };

/// Two tables, how their rows are paired, and the columns of the result: all of the left table's,
/// and then those of the right one that are no keys.
struct JoinPlan
{
    /// With no keys, rows are paired by position.
    JoinPlan(std::shared_ptr<Source> leftTable, std::shared_ptr<Source> rightTable,
             const std::vector<std::size_t> &leftColumns,
             const std::vector<std::size_t> &rightColumns, JoinKind joinKind);

    std::shared_ptr<Source> left;
    std::shared_ptr<Source> right;
    JoinKind kind;
    std::vector<JoinColumn> leftKeys;
    std::vector<JoinColumn> rightKeys;
    std::shared_ptr<const Schema> leftSchema;
    std::shared_ptr<const Schema> rightSchema;
    std::shared_ptr<const Schema> schema;
    std::vector<std::size_t> keptRight;
    /// Set when the two tables' lines can be put side by side as they are.
    std::optional<TextRecords> text;

    /// False once either table has revised its guess about itself.
    bool isCurrent() const;
    /// The right column that stands in for a left one in rows that only the right table has.
    std::optional<std::size_t> standInFor(std::size_t leftColumn) const;
};

} // namespace riffle

#pragma once

#include "checks/scan/table_sample.h"

namespace riffle {

/// A column's values in a few groups, none of them small: its commonest classes, or ranges that
/// hold about equally many rows. What is left over or missing is the last group.
class ValueGroups
{
public:
    ValueGroups(const TableSample::Placed &column, bool classes, std::size_t fewestRows);

    std::size_t size() const { return m_ranges.size() + 1; }
    std::size_t groupOf(double place) const;
    QString nameOf(std::size_t group) const;

private:
    struct Range
    {
        double low = 0;
        double high = 0;
        std::size_t rows = 0;
    };

    const Axis &m_axis;
    bool m_classes;
    std::vector<Range> m_ranges;
};

/// How many rows of each part of a sample are in each group of values.
class Contingency
{
public:
    Contingency(std::size_t parts, std::size_t groups);

    void add(std::size_t part, std::size_t group);

    /// Whether the parts differ enough to matter, and so much that chance would do it to one of
    /// `tests` tables less than once in ten thousand times.
    bool differs(std::size_t tests) const;
    /// Cramér's V, from 0 for parts that are alike to 1.
    double strength() const;
    /// The chance that two rows are in one group.
    double chanceOfAgreeing() const;

    /// A bar for each part, divided by its shares of the groups.
    std::vector<Series> stackedBars(const ValueGroups &groups, double start, double width) const;

private:
    struct Test
    {
        double chiSquare = 0;
        double parts = 0;
        double groups = 0;
    };
    Test test() const;

    std::vector<double> m_counts;
    std::vector<double> m_ofParts;
    std::vector<double> m_ofGroups;
    double m_rows = 0;
};

} // namespace riffle

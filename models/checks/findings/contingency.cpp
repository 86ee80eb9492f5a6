#include "checks/findings/contingency.h"

#include "core/wording.h"

#include <cmath>
#include <numbers>

namespace riffle {

namespace {

constexpr std::size_t mostGroups = 7;
/// A group that expects fewer rows than this in a part would upset the chi-square test.
constexpr double fewestExpected = 3;

/// The chance of so large a chi-square, by the approximation of Wilson and Hilferty.
double chanceOfChiSquare(double chiSquare, double freedom)
{
    const double variance = 2 / (9 * freedom);
    const double z = (std::cbrt(chiSquare / freedom) - 1 + variance) / std::sqrt(variance);
    return std::erfc(z / std::numbers::sqrt2) / 2;
}

} // namespace

ValueGroups::ValueGroups(const TableSample::Placed &column, bool classes, std::size_t fewestRows)
    : m_axis(column.axis.axis())
    , m_classes(classes)
{
    const std::size_t enough = classes ? 1 : std::max(fewestRows, column.ascending.size() / 5 + 1);
    std::vector<Range> values;
    for (const std::uint32_t row : column.ascending) {
        if (values.empty() || values.back().low != column.places[row])
            values.push_back({column.places[row], column.places[row]});
        ++values.back().rows;
    }
    // Classes that are too small to test one by one are taken together, like numbers.
    const auto large =
        std::ranges::count_if(values, [&](const Range &value) { return value.rows >= fewestRows; });
    if (classes && large > 0) {
        std::ranges::stable_sort(values, std::greater(), &Range::rows);
        values.resize(std::min(std::size_t(large), mostGroups));
        std::ranges::sort(values, {}, &Range::low);
        m_ranges = std::move(values);
        return;
    }
    m_classes = false;
    const std::size_t wanted =
        std::max({enough, fewestRows, column.ascending.size() / mostGroups + 1});
    for (const Range &value : values) {
        const bool full = m_ranges.empty() || m_ranges.back().rows >= wanted
                          || (value.rows >= wanted && m_ranges.back().rows >= fewestRows);
        if (full && m_ranges.size() < mostGroups)
            m_ranges.push_back({.low = value.low});
        m_ranges.back().high = value.high;
        m_ranges.back().rows += value.rows;
    }
}

std::size_t ValueGroups::groupOf(double place) const
{
    if (std::isnan(place) || m_ranges.empty())
        return m_ranges.size();
    std::size_t group = 0;
    for (std::size_t i = 1; i < m_ranges.size(); ++i)
        group += place >= m_ranges[i].low;
    return m_classes && place != m_ranges[group].low ? m_ranges.size() : group;
}

QString ValueGroups::nameOf(std::size_t group) const
{
    if (group == m_ranges.size())
        return m_classes ? tr("other") : tr("missing");
    const auto [low, high, rows] = m_ranges[group];
    return low == high ? m_axis.textOf(low)
                       : tr("%1 to %2").arg(m_axis.textOf(low), m_axis.textOf(high));
}

Contingency::Contingency(std::size_t parts, std::size_t groups)
    : m_counts(parts * groups)
    , m_ofParts(parts)
    , m_ofGroups(groups)
{
}

void Contingency::add(std::size_t part, std::size_t group)
{
    ++m_counts[part * m_ofGroups.size() + group];
    ++m_ofParts[part];
    ++m_ofGroups[group];
    ++m_rows;
}

Contingency::Test Contingency::test() const
{
    Test result{.parts = double(m_ofParts.size())};
    const double smallestPart = std::ranges::min(m_ofParts);
    for (std::size_t group = 0; group < m_ofGroups.size(); ++group) {
        const double share = m_ofGroups[group] / m_rows;
        if (!(share * smallestPart >= fewestExpected))
            continue;
        ++result.groups;
        for (std::size_t part = 0; part < m_ofParts.size(); ++part) {
            const double expected = share * m_ofParts[part];
            const double gap = m_counts[part * m_ofGroups.size() + group] - expected;
            result.chiSquare += gap * gap / expected;
        }
    }
    return result;
}

double Contingency::strength() const
{
    const auto [chiSquare, parts, groups] = test();
    // As if all parts were as small as the smallest, so that a small test table can still differ.
    const double rows = std::min(m_rows, 2 * parts * std::ranges::min(m_ofParts));
    return groups < 2 ? 0 : std::sqrt(chiSquare / rows / (std::min(parts, groups) - 1));
}

bool Contingency::differs(std::size_t tests) const
{
    const auto [chiSquare, parts, groups] = test();
    return strength() >= 0.08
           && chanceOfChiSquare(chiSquare, (parts - 1) * (groups - 1)) < 1e-4 / double(tests);
}

double Contingency::chanceOfAgreeing() const
{
    double chance = 0;
    for (const double rows : m_ofGroups)
        chance += rows * (rows - 1) / (m_rows * (m_rows - 1));
    return chance;
}

std::vector<Series> Contingency::stackedBars(const ValueGroups &groups, double start,
                                             double width) const
{
    std::vector<Series> all;
    std::vector<double> heights(m_ofParts.size());
    for (std::size_t group = 0; group < m_ofGroups.size(); ++group) {
        if (m_ofGroups[group] == 0)
            continue;
        Series bars{.kind = Series::Kind::Bars,
                    .name = groups.nameOf(group),
                    .colour = group + 1 == m_ofGroups.size() ? mostGroups : group,
                    .width = width};
        for (std::size_t part = 0; part < m_ofParts.size(); ++part) {
            const double base = heights[part];
            heights[part] += m_counts[part * m_ofGroups.size() + group] / m_ofParts[part];
            bars.marks.push_back({start + double(part) * width, heights[part], base});
        }
        all.push_back(std::move(bars));
    }
    return all;
}

} // namespace riffle

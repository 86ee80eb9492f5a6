#include "checks/findings/linear_fit.h"

#include "statistics/moments.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace riffle {

namespace {

/// Of the target's spread. It allows for the rounding of single precision.
constexpr double fitTolerance = 1e-5;
constexpr std::size_t spareRows = 20;

/// Some of the rows in which every value is finite.
std::vector<std::size_t> rowsToFit(const NumberColumns &columns)
{
    const std::size_t rows = columns.back()->size();
    const std::size_t wanted = std::max<std::size_t>(4 * columns.size(), 100'000 / columns.size());
    std::vector<std::size_t> chosen;
    for (std::size_t row = 0; row < rows; row += rows / wanted + 1) {
        if (std::ranges::all_of(columns,
                                [&](const auto *column) { return std::isfinite((*column)[row]); }))
            chosen.push_back(row);
    }
    return chosen;
}

/// The correlations of some columns, on which least squares is done by sweeping.
class SweepTable
{
public:
    SweepTable(const NumberColumns &columns, const std::vector<std::size_t> &rows)
        : m_size(columns.size())
        , m_cells(m_size * m_size)
    {
        std::vector<std::vector<double>> scaled(m_size);
        for (std::size_t i = 0; i < m_size; ++i) {
            for (const std::size_t row : rows)
                scaled[i].push_back((*columns[i])[row]);
            const Moments &own = moments.emplace_back(Totals::of(scaled[i]).moments);
            const double mean = own.mean();
            const double scale = std::isnormal(own.squares) ? 1 / std::sqrt(own.squares) : 0;
            for (double &value : scaled[i])
                value = (value - mean) * scale;
            for (std::size_t j = 0; j <= i; ++j)
                at(i, j) = at(j, i) = std::transform_reduce(scaled[i].begin(), scaled[i].end(),
                                                            scaled[j].begin(), 0.0);
        }
    }

    double &at(std::size_t row, std::size_t column) { return m_cells[row * m_size + column]; }

    /// Takes column `k` into the fit: its row then holds its factor for each column not yet taken,
    /// and the diagonal holds the share of each that is left unexplained.
    void sweep(std::size_t k)
    {
        const double pivot = at(k, k);
        for (std::size_t j = 0; j < m_size; ++j)
            at(k, j) /= pivot;
        for (std::size_t i = 0; i < m_size; ++i) {
            const double factor = at(i, k);
            for (std::size_t j = 0; i != k && j < m_size; ++j)
                at(i, j) -= factor * at(k, j);
        }
    }

    std::vector<Moments> moments;

private:
    std::size_t m_size;
    std::vector<double> m_cells;
};

/// Takes in the column that explains most of what is left, until nothing is.
std::vector<std::size_t> explainLast(SweepTable &table, std::size_t target)
{
    std::vector<std::size_t> taken;
    while (table.at(target, target) > fitTolerance * fitTolerance) {
        std::optional<std::size_t> best;
        double mostGain = 0;
        for (std::size_t i = 0; i < target; ++i) {
            const double gain = table.at(i, target) * table.at(i, target) / table.at(i, i);
            if (table.at(i, i) > 1e-9 && gain > mostGain && std::ranges::count(taken, i) == 0) {
                best = i;
                mostGain = gain;
            }
        }
        if (!best)
            return {};
        table.sweep(*best);
        taken.push_back(*best);
    }
    std::ranges::sort(taken);
    return taken;
}

/// In how many rows the fit can be worked out; 0 if it fails in one, or they are not convincing.
std::size_t rowsThatHold(const LinearFit &fit, const NumberColumns &columns,
                         const std::vector<double> &target, double tolerance)
{
    std::vector<double> held;
    for (std::size_t row = 0; row < target.size(); ++row) {
        const double miss = std::abs(fit.valueAt(columns, row) - target[row]);
        if (miss > tolerance)
            return 0;
        if (!std::isnan(miss))
            held.push_back(target[row]);
    }
    // Rows that share the commonest target prove little: a term or two can single out the others.
    const auto middle = held.begin() + std::ptrdiff_t(held.size() / 2);
    std::ranges::nth_element(held, middle);
    const auto telling =
        held.empty() ? 0 : held.size() - std::size_t(std::ranges::count(held, *middle));
    return telling >= fit.terms.size() + spareRows ? held.size() : 0;
}

} // namespace

double LinearFit::valueAt(const NumberColumns &columns, std::size_t row) const
{
    double value = constant;
    for (const Term &term : terms)
        value += term.factor * (*columns[term.column])[row];
    return value;
}

std::optional<LinearFit> exactLinearFit(const NumberColumns &columns,
                                        const std::vector<double> &target)
{
    NumberColumns all = columns;
    all.push_back(&target);
    const std::vector<std::size_t> rows = rowsToFit(all);
    if (rows.size() < spareRows)
        return std::nullopt;
    SweepTable table(all, rows);
    const Moments &ofTarget = table.moments.back();

    LinearFit fit{.constant = ofTarget.mean()};
    for (const std::size_t column : explainLast(table, columns.size())) {
        const double share = table.at(column, columns.size());
        if (std::abs(share) < fitTolerance)
            continue;
        double factor = share * std::sqrt(ofTarget.squares / table.moments[column].squares);
        if (std::abs(factor - std::round(factor)) < 1e-4 * std::abs(factor))
            factor = std::round(factor);
        fit.terms.push_back({column, factor});
        fit.constant -= factor * table.moments[column].mean();
    }
    const double tolerance = 10 * fitTolerance * ofTarget.deviation();
    if (std::abs(fit.constant) < tolerance / 2)
        fit.constant = 0;
    fit.rows = fit.terms.empty() ? 0 : rowsThatHold(fit, columns, target, tolerance);
    return fit.rows > 0 ? std::optional(fit) : std::nullopt;
}

} // namespace riffle

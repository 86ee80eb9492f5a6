#pragma once

#include "core/schema.h"
#include "statistics/moments.h"
#include "statistics/sparse_features.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace riffle {

constexpr std::size_t mostCategories = 1000;

/// Whether text with so many values, so many of them distinct, is a category.
constexpr bool isCategory(std::uint64_t distinct, std::uint64_t count)
{
    return distinct > 0 && distinct <= mostCategories && count >= 2 * distinct;
}

/// A figure that is at most `error` away from the truth about the rows read.
struct Estimate
{
    double value = undefined;
    double error = 0;

    bool isExact() const { return error == 0; }
};

/// The shares of the values below each of ColumnSummary::quantiles.
constexpr std::array<double, 7> quantileLevels{0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99};

/// Bin i holds the values from `from + i * width` up to but not including the next bin's.
struct Histogram
{
    double from = 0;
    double width = 1;
    std::vector<double> counts{}; ///< At most 64.
    /// Infinities, and values so far out that they would squeeze the rest into one bin.
    double below = 0;
    double above = 0;
    bool exact = true;
};

struct FrequentValue
{
    std::string text; ///< In the standard spelling.
    std::uint64_t count = 0;
    std::uint64_t error = 0; ///< The true count may be higher by this much, and is never lower.
    bool cut = false;        ///< `text` is only the start of a long value.
};

/// The mean and standard deviation of the first `rows` rows.
struct TracePoint
{
    std::uint64_t rows = 0;
    double mean = undefined;
    double deviation = undefined;
};

struct ColumnSummary
{
    QString name;
    Type type = Type::Text; ///< Category also where text turned out to be one.
    /// What the figures are made of: `type`, but Integer or Real for a tensor.
    Type valueType = Type::Text;
    Totals totals{};
    /// Of a sparse tensor, in a complete summary, unless it is wider than SparseFeatures::widest.
    std::shared_ptr<const SparseFeatures> features{};

    // A basic summary stops here.
    std::optional<Estimate> distinct{};
    std::vector<Estimate> quantiles{}; ///< One for each of quantileLevels; none for text.
    Histogram histogram{};             ///< Has no bins for text.
    std::vector<FrequentValue> top{};  ///< The most frequent first.
    std::vector<TracePoint> trace{};   ///< From the first row with a value to the last row read.

    /// Whether there are values, and they have a mean, a minimum and a maximum.
    bool hasNumbers() const { return totals.count > 0 && !isTextual(valueType); }
    bool hasEstimates() const { return distinct && !distinct->isExact(); }
    Estimate median() const { return quantiles.empty() ? Estimate() : quantiles[3]; }
    /// The heights of the bars of a small chart: the histogram's, or the most frequent values'.
    std::vector<double> outline() const;
};

/// The rows that have one value in the class column.
struct ClassSummary
{
    std::optional<std::string> label; ///< Unset for the rows where it is missing.
    std::uint64_t rows = 0;
    std::vector<Totals> columns{};
};

struct SummaryOptions
{
    bool basic = false;      ///< Types and totals only, which is quicker.
    QString weight{};        ///< The column that weighs each row in means and deviations.
    QString by{};            ///< The column whose values split the totals into classes.
    bool unweighted = false; ///< With no `weight` named, ignore the one that the file marks.

    bool operator==(const SummaryOptions &) const = default;
};

struct TableSummary
{
    SummaryOptions options{};
    QString weight{}; ///< The column that the rows were weighed by, if any.
    std::uint64_t rows = 0;
    bool complete = false; ///< Until then every figure is partial.
    std::vector<ColumnSummary> columns{};
    std::vector<ClassSummary> classes{}; ///< In the order of their labels.
};

} // namespace riffle

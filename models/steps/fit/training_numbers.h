#pragma once

#include "core/source.h"
#include "statistics/moments.h"

namespace riffle {

/// A column whose numbers are fitted together, or a tensor each of whose elements is fitted apart.
/// Either way, what has figures of its own is called a feature.
struct NumberColumn
{
    std::size_t column = 0;
    std::size_t features = 1;
};

/// For each NumberColumn, for each of its features.
template<typename Figure>
using PerFeature = std::vector<std::vector<Figure>>;

/// Refuses more features than the memory budget has room for.
NumberColumn numberColumn(const Schema &schema, std::size_t column, bool eachElement);

/// What is wanted of the totals. With Extremes, the other figures may be those of the first rows.
enum class Figures : std::uint8_t { All, Extremes };

/// The totals of the training rows of a settled source. Missing values and rows of no weight are
/// passed over, and a sparse tensor's zeros count. An infinite value is an error, and so is a
/// weight that is negative or missing.
PerFeature<Totals> trainingTotals(Source &source, const std::vector<NumberColumn> &columns,
                                  std::optional<std::size_t> weight, Job &job,
                                  Figures figures = Figures::All);

/// Exact quantiles of the training rows at ascending `levels`, interpolated as NumPy does.
/// A feature with no values has NaN.
PerFeature<std::vector<double>> trainingQuantiles(Source &source,
                                                  const std::vector<NumberColumn> &columns,
                                                  const std::vector<double> &levels, Job &job);

/// An error that names the first row whose weight is negative, infinite or missing.
void requireWeights(const Column &weights, std::uint64_t firstRow, const QString &column);

/// Fills `reals` with the elements of a dense tensor.
void elementsAsReals(const Column &tensor, Element element, Buffer<double> &reals);

} // namespace riffle

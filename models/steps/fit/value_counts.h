#pragma once

#include "core/source.h"
#include "steps/parts.h"

namespace riffle {

struct ValueCount
{
    std::string text; ///< In the standard spelling.
    std::uint64_t count = 0;
};

/// The values of one column among the rows of one part.
struct ValueCounts
{
    std::vector<ValueCount> commonest{}; ///< The most frequent first, then in the order of text.
    std::uint64_t distinct = 0;
    std::uint64_t missing = 0;

    bool isComplete() const { return commonest.size() == distinct; }
};

using TakeValue =
    std::function<void(std::size_t place, std::string_view text, std::uint64_t count)>;

/// Hands over each different value of each of a settled source's `columns` once, with the column's
/// place in that list, and returns their numbers of missing cells. When memory cannot hold all the
/// values, it goes through them in several scans.
std::vector<std::uint64_t> forEachValue(Source &source, const std::vector<std::size_t> &columns,
                                        Part part, Job &job, const TakeValue &take);

/// Exact counts of the `most` commonest values of each column.
std::vector<ValueCounts> countValues(Source &source, const std::vector<std::size_t> &columns,
                                     std::size_t most, Job &job, Part part = Part::Train);

/// The counts of all values of a column, or nothing as soon as there are more than `most`.
std::optional<ValueCounts> countFewValues(Source &source, std::size_t column, std::size_t most,
                                          Job &job, Part part = Part::Train);

/// The values in their declared order if the field has one, else as numbers or as text.
std::vector<std::string> inNaturalOrder(const std::vector<ValueCount> &values, const Field &field);

} // namespace riffle

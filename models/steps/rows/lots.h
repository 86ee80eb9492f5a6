#pragma once

#include "steps/derive/row_selection.h"
#include "steps/parts.h"
#include "steps/step.h"

// Splits, folds and samples all deal the training rows into numbered lots of exact sizes. A row's
// lot follows from its key and a few thresholds, so nothing is kept for each row.

namespace riffle {

/// The mark of a row that an earlier split has set apart for validation or testing.
constexpr std::uint8_t noLot = 255;

/// Given the sizes of some strata, the sizes of each one's lots, which add up to its own.
using Dealer =
    std::function<std::vector<std::vector<std::uint64_t>>(const std::vector<std::uint64_t> &)>;

/// At random, within each value of the column `strata` if there is one.
MarkRows randomLots(Source &input, std::optional<std::size_t> strata, const Dealer &deal,
                    StepContext &context);
/// Whole groups at random: the sizes count groups, and not rows.
MarkRows groupLots(Source &input, std::size_t groups, const Dealer &deal, StepContext &context);
/// In the order of the rows, or of a column of numbers or dates. Equal values stay together, and
/// missing ones come first.
MarkRows orderedLots(Source &input, std::optional<std::size_t> order, const Dealer &deal,
                     StepContext &context);

/// Takes `total` from the strata, in proportion to their sizes and at most `limits` from each.
std::vector<std::uint64_t> apportion(std::uint64_t total, const std::vector<std::uint64_t> &sizes,
                                     const std::vector<std::uint64_t> &limits);

/// The input with one more column, a category that holds the label whose number each row is marked
/// with, and is missing for noLot. It takes the place of the column `replaced`.
std::shared_ptr<Source> withLots(std::shared_ptr<Source> input, Field field, MarkRows mark,
                                 std::optional<std::size_t> replaced = {});

/// A settled table with a split's column that puts every row in one part.
std::shared_ptr<Source> allInPart(std::shared_ptr<Source> table, Part part);

/// A copy of the record with one more byte at its end.
std::string_view recordWithByte(std::string_view record, std::uint8_t byte, Arena &arena);

} // namespace riffle

#pragma once

#include "core/source.h"

namespace riffle {

constexpr std::uint64_t sampleRows = 3'000'000;
/// A name for the sample's file that says what it is.
constexpr const char *sampleFileName = "generated-sample.csv";

/// The built-in sample: made-up deliveries with columns of every plain type and a few missing
/// cells, sorted by their class ("vehicle"). It is the same on every machine, and a note says that
/// it is generated. To write it, give it to runRecipe().
std::shared_ptr<Source> sampleSource(std::uint64_t rows = sampleRows);

} // namespace riffle

#pragma once

#include "core/source.h"
#include "formats/survey/spelled_numbers.h"
#include "storage/stream_output.h"

namespace riffle {

/// The values of all the columns of a batch at once, for a format that is written row by row.
struct WholeBatch
{
    std::uint64_t firstRow = 0;
    std::size_t rows = 0;
    std::vector<const Column *> columns{};
    // Where spellings were asked for, these have an entry for each column.
    std::vector<const Column *> spellings{};   ///< Of a sparse tensor.
    std::span<const SpelledNumbers> numbers{}; ///< Of integers and reals.

    const Column &operator[](std::size_t column) const { return *columns[column]; }
    /// The bytes of all its text.
    std::size_t textBytes() const;
};

/// Throws GuessRevised when another job has changed the source's types since `schema` was read.
void requireSchema(const Batch &batch, const Schema &schema);

/// A visitor that encodes batches side by side, writes them in order, and counts their `rows`.
Visitor encodingInto(StreamOutput &output, std::uint64_t &rows,
                     std::function<void(const Batch &, std::size_t worker, Bytes &)> encode);

/// Encodes every batch on all workers, writes the results in order, and returns how many rows
/// there were. Cells::Texts asks for the spellings too.
std::uint64_t writeBatches(Source &source, const Schema &schema, StreamOutput &output, Job &job,
                           Cells cells,
                           const std::function<void(const WholeBatch &, Bytes &)> &encode);

} // namespace riffle

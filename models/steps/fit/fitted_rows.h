#pragma once

#include "steps/derive/cells.h"
#include "steps/fit/training_numbers.h"
#include "steps/parts.h"

namespace riffle {

/// Which rows of a batch are fitted on, and with what weights.
struct FittedRows
{
    Buffer<std::uint8_t> skip;
    Column weights; ///< Empty when all weigh the same.

    FittedRows(const Batch &batch, std::optional<std::size_t> partsAt,
               std::optional<std::size_t> weight)
    {
        Buffer<Part> parts;
        readParts(batch, partsAt, parts);
        static_assert(std::uint8_t(Part::Train) == 0);
        skip.append({reinterpret_cast<const std::uint8_t *>(parts.data()), parts.size()});
        if (!weight)
            return;
        editableReals(batch, *weight, weights);
        for (std::size_t row = 0; row < skip.size(); ++row) {
            if (skip[row])
                weights.reals[row] = 0;
            skip[row] = weights.reals[row] == 0;
        }
        requireWeights(weights, batch.firstRow, batch.schema()[*weight].name);
    }

    double weight(std::size_t row) const { return weights.size() ? weights.reals[row] : 1; }
};

/// Calls see(element, value, row) for each value of the fitted rows, NaN included, and for a sparse
/// tensor only for those that it stores. Returns the totals that a column of zeros would have.
template<typename See>
Totals forEachNumber(const Batch &batch, std::size_t column, const FittedRows &fitted, See see)
{
    const Field &field = batch.schema()[column];
    Column scratch;
    Buffer<double> elements;
    const bool isTensor = field.type == Type::Tensor;
    const Column &values =
        isTensor ? batch.values(column, scratch) : editableReals(batch, column, scratch);
    if (isTensor && !field.sparse)
        elementsAsReals(values, field.element, elements);
    const double *dense = isTensor ? elements.data() : values.reals.data();
    const std::size_t width = isTensor ? field.elementsPerCell() : 1;

    Totals zeros{.min = 0, .max = 0};
    for (std::size_t row = 0; row < batch.rows(); ++row) {
        if (fitted.skip[row] || values.missing[row])
            continue;
        ++zeros.count;
        zeros.moments.weight += fitted.weight(row);
        if (field.sparse) {
            for (std::size_t i = values.starts[row]; i < values.starts[row + 1]; ++i)
                see(values.indices[i], values.reals[i], row);
        } else {
            for (std::size_t element = 0; element < width; ++element)
                see(element, dense[row * width + element], row);
        }
    }
    return zeros;
}

} // namespace riffle

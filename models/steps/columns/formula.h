#pragma once

#include "core/batch.h"

#include <functional>

namespace riffle {

/// Fills a buffer with a number for each row of a batch: NaN where an operand is missing, or where
/// the result is undefined.
using Formula = std::function<void(const Batch &, Buffer<double> &)>;

/// Reads arithmetic (+ - * / % ^), brackets, numbers, functions, and columns by name: bare, or in
/// double quotation marks. Anything else is a wrong call that says where.
Formula parseFormula(const QString &text, const Schema &schema);

} // namespace riffle

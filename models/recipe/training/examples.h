#pragma once

#include "recipe/training/training_output.h"
#include "steps/derive/derived_columns.h"

namespace riffle {

/// The columns of asExamples(), which a split's column follows if the table has one.
enum ExampleColumn : std::uint8_t {
    FeatureValues, ///< One tensor: of float32, or sparse if any feature is.
    LabelValues,   ///< A tensor of float64, with an element for each label.
    WeightValues,  ///< Reals; all 1 without a weight column.
};

/// The table's rows as a model takes them. A feature that is no number, a label outside the saved
/// classes and a value too large for float32 are errors.
std::shared_ptr<Source> asExamples(std::shared_ptr<Source> table, const TrainingOutput &output);

std::vector<std::size_t> featureColumns(const Schema &schema, const TrainingOutput &output);
/// The column's description, with the saved width if it is sparse.
Field featureField(const Field &field, const TrainingOutput &output);

/// The features as one tensor.
DerivedColumn joinedFeatures(const Schema &schema, const TrainingOutput &output);
/// A label's class numbers as integers, or its quantities as reals.
DerivedColumn labelNumbers(const Schema &schema, const TrainingLabel &label);

/// Labels are stored as int64 when all are classes, and otherwise as float32.
Element labelElement(const TrainingOutput &output);
/// Empty for one label, which makes y a vector.
std::vector<std::size_t> labelShape(const TrainingOutput &output);
/// Adds the numbers to `out` as that element, which is I64 or F32.
void appendAs(Element element, std::span<const double> numbers, Bytes &out);

} // namespace riffle

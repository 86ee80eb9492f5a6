#pragma once

#include "steps/step.h"

#include <QJsonArray>

// A step's fitted parameters are an object with an entry for each column.

namespace riffle {

/// Whether the step has to read its training rows. If so, the input is settled and the job told.
bool beginFitting(Source &input, StepContext &context, const QString &stage);

/// What was fitted for a column. A recipe that lacks it is a wrong call.
QJsonObject fittedFor(const QJsonObject &fitted, const QString &column);

/// A wrong call if saved parameters were to be updated.
void requireNoUpdate(const StepContext &context, const QString &what);

/// One figure for each feature of a column: a plain number when it has one feature.
QJsonValue figuresToJson(std::size_t features, const std::function<double(std::size_t)> &figure);
std::vector<double> figuresFromJson(const QJsonValue &json);

/// A wrong call unless a column has as many features as were fitted. A sparse one may have any
/// number, since a file shows no more of them than it uses.
void requireFeatures(const Field &field, std::size_t features, std::size_t fitted);

} // namespace riffle

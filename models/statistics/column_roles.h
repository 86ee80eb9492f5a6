#pragma once

#include "core/schema.h"

namespace riffle {

// What a column's name says about its part in training.

/// The column that a file marks as its label, or else the one that is named like a label, or else
/// label1, label2 …, which an array of several labels becomes.
QStringList evidentLabels(const Schema &schema);

/// "id", "user_id", "rowId", "index" and the like.
bool isNamedLikeId(const QString &name);

} // namespace riffle

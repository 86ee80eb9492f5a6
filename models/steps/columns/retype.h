#pragma once

#include "steps/derive/derived_columns.h"

namespace riffle {

/// What becomes of a cell that does not fit its new type.
enum class Misfits : std::uint8_t { Stop, Missing };

/// A column of `schema` as `field` describes it. `file` is for messages.
DerivedColumn retypedColumn(const Schema &schema, std::size_t column, const Field &field,
                            Misfits misfits, const QString &file = {});

} // namespace riffle

#pragma once

#include "steps/derive/derived_columns.h"

namespace riffle {

/// What becomes of a cell that does not fit its new type.
enum class Misfits : std::uint8_t { Stop, Missing };

/// A column of `schema` as `field` describes it. `file` is for messages.
DerivedColumn retypedColumn(const Schema &schema, std::size_t column, const Field &field,
                            Misfits misfits, const QString &file = {});

/// Reads those of the columns that are text as `type`. A recipe's step needs this for a new file,
/// in which a column may have no value that shows its type.
std::shared_ptr<Source> withTextReadAs(Type type, std::shared_ptr<Source> input,
                                       const QStringList &columns);

} // namespace riffle

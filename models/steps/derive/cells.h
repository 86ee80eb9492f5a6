#pragma once

#include "core/batch.h"
#include "core/value_text.h"

namespace riffle {

/// The column's values in `scratch` itself, to be changed in place.
Column &editableValues(const Batch &batch, std::size_t column, Column &scratch);
Column &editableTexts(const Batch &batch, std::size_t column, Column &scratch);
/// The same for a column of numbers, booleans or dates, as reals.
Column &editableReals(const Batch &batch, std::size_t column, Column &scratch);

/// Every column of the schema, where none is chosen.
std::vector<std::size_t> chosenOrAll(std::vector<std::size_t> chosen, const Schema &schema);

/// Fills `out` with those rows of `from`. Text stays where it is.
void gatherRows(const Column &from, std::span<const std::uint32_t> rows, Column &out);

/// Stores what `text` stands for in a row of a column that is no tensor. False when it does not fit
/// the column's type.
bool storeCell(std::string_view text, Column &column, std::size_t row);
/// A column of one cell of the field's type. Text that does not fit it is a wrong call.
Column cellFor(const Field &field, const QString &text);

/// Whether two cells of columns of one type, neither missing, are equal.
inline bool sameCell(const Column &a, std::size_t rowOfA, const Column &b, std::size_t rowOfB)
{
    if (isTextual(a.type))
        return a.texts[rowOfA] == b.texts[rowOfB];
    return a.type == Type::Real ? a.reals[rowOfA] == b.reals[rowOfB]
                                : a.integers[rowOfA] == b.integers[rowOfB];
}

/// Sets a row to the only cell of `cell`, which has the same type and outlives the column.
inline void setCell(Column &column, std::size_t row, const Column &cell)
{
    column.missing[row] = cell.missing[0];
    if (isTextual(column.type))
        column.texts[row] = cell.texts[0];
    else if (column.type == Type::Real)
        column.reals[row] = cell.reals[0];
    else
        column.integers[row] = cell.integers[0];
}

/// The date of a datetime, also before 1970.
inline std::int64_t dayOfMoment(std::int64_t microseconds)
{
    return microseconds / microsecondsPerDay - (microseconds % microsecondsPerDay < 0);
}

/// Every type but a tensor.
inline const QList<Type> plainTypes{Type::Integer,  Type::Real,     Type::Boolean, Type::Date,
                                    Type::DateTime, Type::Category, Type::Text};

} // namespace riffle

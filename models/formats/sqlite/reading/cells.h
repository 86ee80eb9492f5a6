#pragma once

#include "core/column.h"
#include "formats/sqlite/connection.h"

namespace riffle::sqlite {

template<typename Plain>
Plain takePlain(const char *&at)
{
    Plain value;
    std::memcpy(&value, std::exchange(at, at + sizeof value), sizeof value);
    return value;
}

/// One value as SQLite gave it, whatever its column declares.
struct Cell
{
    /// Binary stands for a blob or for text that is not UTF-8, and is held as hexadecimal text.
    enum class Kind : std::uint8_t { Null, Integer, Real, Text, Binary };

    Kind kind = Kind::Null;
    std::int64_t integer = 0;
    double real = 0;
    std::string_view text{};

    /// Reads a cell of a record, and moves past it.
    static Cell take(const char *&at)
    {
        Cell cell{takePlain<Kind>(at)};
        if (cell.kind == Kind::Integer) {
            cell.integer = takePlain<std::int64_t>(at);
        } else if (cell.kind == Kind::Real) {
            cell.real = takePlain<double>(at);
        } else if (cell.kind != Kind::Null) {
            const auto size = takePlain<std::uint32_t>(at);
            cell.text = {std::exchange(at, at + size), size};
        }
        return cell;
    }
};

/// Appends the first `columns` values of the statement's row as a record, after its length.
void appendRecord(const Statement &statement, int columns, Bytes &out);
/// The records in bytes that appendRecord() wrote.
std::vector<std::string_view> recordsIn(std::string_view bytes);

/// The kinds of value that a column has been seen to hold.
class Holdings
{
public:
    void add(const Cell &cell);
    void merge(Holdings other) { m_seen |= other.m_seen; }

    /// The narrowest type that keeps them all. The declared type tells booleans from integers, and
    /// decides for a column with no values.
    Type type(const QString &declaredType) const;
    bool hasBinary() const { return (m_seen & Binary) != 0; }
    /// No further value can change the type.
    bool isFinal() const { return (m_seen & (Text | Binary)) != 0; }

private:
    enum Seen : std::uint8_t {
        Flag = 1,
        Integer = 2,
        Huge = 4,
        Real = 8,
        Date = 16,
        Time = 32,
        Text = 64,
        Binary = 128
    };

    unsigned m_seen = 0;
};

/// Stores a cell in a column that is sized for it. One that does not fit the type is missing.
void storeCell(const Cell &cell, Column &column, std::size_t row);

} // namespace riffle::sqlite

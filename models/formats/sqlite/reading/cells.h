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

/// Makes records of rows' values, each after its length.
class RecordWriter
{
public:
    explicit RecordWriter(std::size_t columns)
        : m_columns(columns)
    {
    }

    /// The next values of a row.
    void add(std::span<sqlite3_value *> values);
    bool isBetweenRecords() const { return m_nextColumn == 0; }
    std::size_t records() const { return m_records; }
    std::size_t size() const { return m_bytes.size(); }
    void reserve(std::size_t bytes) { m_bytes.reserve(bytes); }
    /// All the records since the last call.
    Bytes take()
    {
        m_records = 0;
        return std::move(m_bytes);
    }

private:
    std::size_t m_columns;
    Bytes m_bytes;
    std::size_t m_records = 0;
    std::size_t m_recordStart = 0;
    std::size_t m_nextColumn = 0;
};

/// The records in bytes that a RecordWriter wrote.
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

/// Makes a column of cells, and returns the holdings with them added. One that does not fit the
/// type is missing.
Holdings storeCells(std::span<const char *const> cells, Type type, Holdings known, Column &column);

} // namespace riffle::sqlite

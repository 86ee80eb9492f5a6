#include "formats/sqlite/reading/cells.h"

#include "core/value_text.h"
#include "formats/text/utf8.h"
#include "formats/values/dates.h"
#include "formats/values/numbers.h"

#include <sqlite3.h>

namespace riffle::sqlite {

namespace {

template<typename Plain>
void putPlain(Plain value, char *&at)
{
    std::memcpy(std::exchange(at, at + sizeof value), &value, sizeof value);
}

template<typename Number>
void appendNumber(Cell::Kind kind, Number number, Bytes &out)
{
    char *at = out.extend(sizeof kind + sizeof number);
    putPlain(kind, at);
    putPlain(number, at);
}

void appendBytes(sqlite3_value *value, bool isText, Bytes &out)
{
    const void *start = isText ? sqlite3_value_text(value) : sqlite3_value_blob(value);
    std::string_view bytes(static_cast<const char *>(start),
                           std::size_t(sqlite3_value_bytes(value)));
    std::string hex;
    isText = isText && isUtf8(bytes);
    if (!isText)
        bytes = hex =
            QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toHex().toStdString();
    char *at = out.extend(sizeof(Cell::Kind) + sizeof(std::uint32_t) + bytes.size());
    putPlain(isText ? Cell::Kind::Text : Cell::Kind::Binary, at);
    putPlain(std::uint32_t(bytes.size()), at);
    bytes.copy(at, bytes.size());
}

/// Only the spelling of SQLite's own date functions, in which nothing is open to doubt.
std::optional<DateValue> isoDate(std::string_view text)
{
    constexpr std::string_view form = "0000-00-00 00:00:00.000000";
    if ((text.size() != 10 && text.size() < 19) || text.size() > form.size())
        return std::nullopt;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool digit = text[i] >= '0' && text[i] <= '9';
        if (form[i] == '0' ? !digit : text[i] != form[i] && (form[i] != ' ' || text[i] != 'T'))
            return std::nullopt;
    }
    return parseDate(text);
}

std::string_view spelling(const Cell &cell, Arena &arena)
{
    if (cell.kind != Cell::Kind::Integer && cell.kind != Cell::Kind::Real)
        return cell.text;
    char *start = arena.room(longestValueText);
    const char *end = cell.kind == Cell::Kind::Real
                          ? formatReal(cell.real, start)
                          : formatInteger(cell.integer, Type::Integer, start);
    return arena.keep(std::size_t(end - start));
}

void storeCell(const Cell &cell, Column &column, std::size_t row)
{
    const Type type = column.type;
    const bool isInteger = cell.kind == Cell::Kind::Integer;
    if (type == Type::Text && cell.kind != Cell::Kind::Null)
        column.texts[row] = spelling(cell, column.arena);
    else if (type == Type::Real && (isInteger || cell.kind == Cell::Kind::Real))
        column.reals[row] = isInteger ? double(cell.integer) : cell.real;
    else if (isInteger && (type == Type::Integer || type == Type::Boolean))
        column.integers[row] = cell.integer;
    else if (const auto date = isTime(type) ? isoDate(cell.text) : std::nullopt)
        column.integers[row] = type == Type::Date ? date->days : date->microseconds;
    else
        column.setMissing(row);
}

} // namespace

void RecordWriter::add(std::span<sqlite3_value *> values)
{
    if (isBetweenRecords()) {
        m_bytes.extend(sizeof(std::uint64_t));
        m_recordStart = m_bytes.size();
    }
    for (sqlite3_value *value : values) {
        const int type = sqlite3_value_type(value);
        if (type == SQLITE_INTEGER)
            appendNumber(Cell::Kind::Integer, sqlite3_value_int64(value), m_bytes);
        else if (type == SQLITE_FLOAT)
            appendNumber(Cell::Kind::Real, sqlite3_value_double(value), m_bytes);
        else if (type == SQLITE_NULL)
            m_bytes.append(char(Cell::Kind::Null));
        else
            appendBytes(value, type == SQLITE_TEXT, m_bytes);
    }
    m_nextColumn += values.size();
    if (m_nextColumn == m_columns) {
        char *at = &m_bytes[m_recordStart - sizeof(std::uint64_t)];
        putPlain(std::uint64_t(size() - m_recordStart), at);
        m_nextColumn = 0;
        ++m_records;
    }
}

std::vector<std::string_view> recordsIn(std::string_view bytes)
{
    std::vector<std::string_view> records;
    for (const char *at = bytes.data(); at != bytes.data() + bytes.size();) {
        const auto size = takePlain<std::uint64_t>(at);
        records.emplace_back(std::exchange(at, at + size), size);
    }
    return records;
}

void Holdings::add(const Cell &cell)
{
    if (cell.kind == Cell::Kind::Integer) {
        const bool huge = cell.integer > largestExactInteger || cell.integer < -largestExactInteger;
        m_seen |= cell.integer == 0 || cell.integer == 1 ? Flag : huge ? Huge : Integer;
    } else if (cell.kind == Cell::Kind::Real) {
        m_seen |= Real;
    } else if (cell.kind == Cell::Kind::Binary) {
        m_seen |= Binary;
    } else if (cell.kind == Cell::Kind::Text && !isFinal()) {
        const std::optional<DateValue> date = isoDate(cell.text);
        m_seen |= !date ? Text : date->hasTime ? Time : Date;
    }
}

Type Holdings::type(const QString &declaredType) const
{
    const auto only = [this](unsigned kinds) { return (m_seen & ~kinds) == 0; };
    if (only(Flag) && declaredType.startsWith(u"BOOL", Qt::CaseInsensitive))
        return Type::Boolean;
    if (m_seen == 0) {
        const Affinity affinity = affinityOf(declaredType);
        return affinity == Affinity::Integer ? Type::Integer
               : affinity == Affinity::Real  ? Type::Real
                                             : Type::Text;
    }
    if (only(Flag | Integer | Huge))
        return Type::Integer;
    if (only(Flag | Integer | Real))
        return Type::Real;
    if (only(Date))
        return Type::Date;
    return only(Date | Time) ? Type::DateTime : Type::Text;
}

[[gnu::flatten]] Holdings storeCells(std::span<const char *const> cells, Type type, Holdings known,
                                     Column &column)
{
    column.reset(type, cells.size());
    std::size_t row = 0;
    for (const char *at : cells) {
        const Cell cell = Cell::take(at);
        known.add(cell);
        storeCell(cell, column, row++);
    }
    return known;
}

} // namespace riffle::sqlite

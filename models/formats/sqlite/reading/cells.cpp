#include "formats/sqlite/reading/cells.h"

#include "core/value_text.h"
#include "formats/text/utf8.h"
#include "formats/values/dates.h"
#include "formats/values/numbers.h"

#include <sqlite3.h>

namespace riffle::sqlite {

namespace {

template<typename Plain>
void putPlain(Plain value, Bytes &out)
{
    std::memcpy(out.extend(sizeof value), &value, sizeof value);
}

void putBytes(sqlite3_value *value, bool isText, Bytes &out)
{
    const void *start = isText ? sqlite3_value_text(value) : sqlite3_value_blob(value);
    QByteArrayView bytes(static_cast<const char *>(start), sqlite3_value_bytes(value));
    QByteArray hex;
    isText = isText && isUtf8({bytes.data(), std::size_t(bytes.size())});
    if (!isText)
        bytes = hex = bytes.toByteArray().toHex();
    putPlain(isText ? Cell::Kind::Text : Cell::Kind::Binary, out);
    putPlain(std::uint32_t(bytes.size()), out);
    out.append({bytes.data(), std::size_t(bytes.size())});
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

} // namespace

void appendRecord(const Statement &statement, int columns, Bytes &out)
{
    putPlain(std::uint64_t(0), out);
    const std::size_t start = out.size();
    for (int column = 0; column < columns; ++column) {
        sqlite3_value *value = sqlite3_column_value(statement.get(), column);
        const int type = sqlite3_value_type(value);
        if (type == SQLITE_INTEGER) {
            putPlain(Cell::Kind::Integer, out);
            putPlain(sqlite3_value_int64(value), out);
        } else if (type == SQLITE_FLOAT) {
            putPlain(Cell::Kind::Real, out);
            putPlain(sqlite3_value_double(value), out);
        } else if (type == SQLITE_NULL) {
            putPlain(Cell::Kind::Null, out);
        } else {
            putBytes(value, type == SQLITE_TEXT, out);
        }
    }
    const std::uint64_t size = out.size() - start;
    std::memcpy(&out[start - sizeof size], &size, sizeof size);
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

} // namespace riffle::sqlite

#include "formats/avro/value_spelling.h"

#include "core/value_text.h"
#include "formats/text/json_string.h"
#include "formats/text/text_blocks.h"
#include "formats/text/utf8.h"

#include <QUuid>

#include <cmath>

namespace riffle::avro {

namespace {

void requireShallow(int depth)
{
    if (depth > deepestNesting)
        throw Malformed{tr("A value nests more than %1 levels deep.").arg(deepestNesting)};
}

std::string integerText(std::int64_t value, Type type = Type::Integer)
{
    std::array<char, longestValueText> text{};
    return {text.data(), formatInteger(value, type, text.data())};
}

/// `bytes` is a big-endian integer in two's complement.
std::string decimalText(std::string_view bytes, int scale)
{
    constexpr std::size_t longestDecimal = 512;
    if (bytes.size() > longestDecimal)
        throw Malformed{tr("A decimal is longer than the limit of %1 bytes.").arg(longestDecimal)};
    const bool negative = !bytes.empty() && std::int8_t(bytes.front()) < 0;
    std::string digits; // The lowest first.
    const auto multiplyAndAdd = [&](unsigned factor, unsigned carry) {
        for (char &digit : digits) {
            carry += unsigned(digit - '0') * factor;
            digit = char('0' + carry % 10);
            carry /= 10;
        }
        for (; carry > 0; carry /= 10)
            digits += char('0' + carry % 10);
    };
    for (const char byte : bytes)
        multiplyAndAdd(256, std::uint8_t(negative ? ~byte : byte));
    multiplyAndAdd(1, negative);
    digits.resize(std::max(digits.size(), std::size_t(scale) + 1), '0');
    if (scale > 0)
        digits.insert(std::size_t(scale), ".");
    if (negative)
        digits += '-';
    return {digits.rbegin(), digits.rend()};
}

/// The stored number where it is no time that can be spelled.
std::string timeText(const DataType &type, std::int64_t stored)
{
    const std::int64_t nanoseconds = type.scale == 9 ? (stored % 1000 + 1000) % 1000 : 0;
    const auto value =
        stored < INT64_MIN + 1000 ? std::nullopt : timeValue(type, stored - nanoseconds);
    const bool ofDay = type.logical == Logical::Time;
    if (!value || (ofDay && (*value < 0 || *value >= microsecondsPerDay)))
        return integerText(stored);
    std::string text =
        integerText(*value, type.logical == Logical::Date ? Type::Date : Type::DateTime);
    if (nanoseconds > 0) {
        text += std::string_view("0000-00-00T00:00:00.000000").substr(text.size());
        text += integerText(1000 + nanoseconds).substr(1);
    }
    return ofDay ? text.substr(text.find('T') + 1) : text;
}

[[gnu::always_inline]] inline const DataType &branchOf(const DataType &type, Cursor &cursor)
{
    return *type.branches[cursor.takeChoice(type.branches.size())];
}

/// False, with nothing taken, for a value that holds others.
[[gnu::always_inline]] inline bool skipFlat(const DataType &type, Cursor &cursor)
{
    // clang-format off
    switch (type.kind) {
    case Kind::Null: return true;
    case Kind::Boolean: cursor.take(1); return true;
    case Kind::Int:
    case Kind::Long:
    case Kind::Enum: cursor.takeLong(); return true;
    case Kind::Float: cursor.take(sizeof(float)); return true;
    case Kind::Double: cursor.take(sizeof(double)); return true;
    case Kind::Bytes:
    case Kind::String: cursor.takeBytes(); return true;
    case Kind::Fixed: cursor.take(type.size); return true;
    default: return false;
    }
    // clang-format on
}

class Speller
{
public:
    Speller(Cursor &cursor, Bytes &out, bool encoded)
        : m_cursor(cursor)
        , m_out(out)
        , m_start(out.size())
        , m_encoded(encoded)
    {
    }

    void spell(const DataType &type, int depth = 0)
    {
        requireShallow(depth);
        if (m_out.size() - m_start > longestRecord) {
            throw Malformed{
                tr("A value’s text is longer than the limit of %1 MiB.").arg(longestRecord / MiB)};
        }
        // clang-format off
        switch (type.kind) {
        case Kind::Null: return put("null");
        case Kind::Boolean: return put(m_cursor.takeRaw<char>() ? "true" : "false");
        case Kind::Int:
        case Kind::Long: return spellInteger(type, m_cursor.takeLong());
        case Kind::Float: return spellReal(m_cursor.takeRaw<float>());
        case Kind::Double: return spellReal(m_cursor.takeRaw<double>());
        case Kind::Bytes: return spellBytes(type, m_cursor.takeBytes());
        case Kind::Fixed: return spellBytes(type, m_cursor.take(type.size));
        case Kind::String: return spellString(m_cursor.takeBytes());
        case Kind::Enum: return spellName(type.symbols[m_cursor.takeChoice(type.symbols.size())]);
        case Kind::Union: return spellBranch(type, depth + 1);
        case Kind::Record: return spellRecord(type, depth + 1);
        case Kind::Array:
        case Kind::Map: return spellItems(type, depth + 1);
        }
        // clang-format on
    }

private:
    void put(std::string_view text) { m_out.append(text); }
    char *room() { return m_out.extend(longestValueText); }
    void putUpTo(const char *end) { m_out.resize(std::size_t(end - m_out.data())); }
    bool isInJson() const { return m_encoded || m_out.size() > m_start; }

    void spellString(std::string_view text)
    {
        requireString(text);
        spellName(text);
    }

    /// One from the schema, which is known to be UTF-8.
    void spellName(std::string_view name)
    {
        isInJson() ? appendJsonString(name, m_out) : put(name);
    }

    void spellInteger(const DataType &type, std::int64_t value)
    {
        if (m_encoded || type.logical == Logical::None)
            putUpTo(formatInteger(value, Type::Integer, room()));
        else
            spellString(timeText(type, value));
    }

    /// JSON has no infinities. Java's Avro reads and writes them as these strings.
    void spellReal(double value)
    {
        if (!std::isfinite(value))
            return spellString(std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
        putUpTo(formatReal(value, room()));
    }

    void spellBytes(const DataType &type, std::string_view bytes)
    {
        const QByteArray raw = QByteArray::fromRawData(bytes.data(), qsizetype(bytes.size()));
        if (m_encoded) {
            spellString(QString::fromLatin1(raw).toStdString());
        } else if (type.logical == Logical::Decimal) {
            put(decimalText(bytes, type.scale));
        } else if (type.logical == Logical::Uuid) {
            spellString(QUuid::fromRfc4122(raw).toString(QUuid::WithoutBraces).toStdString());
        } else if (type.logical == Logical::Duration) {
            Cursor parts(bytes);
            for (const char *key : {R"({"months":)", R"(,"days":)", R"(,"milliseconds":)"})
                put(key + integerText(parts.takeRaw<std::uint32_t>()));
            put("}");
        } else {
            spellString("0x" + raw.toHex().toStdString());
        }
    }

    void spellBranch(const DataType &type, int depth)
    {
        const DataType &branch = branchOf(type, m_cursor);
        if (!m_encoded || branch.kind == Kind::Null)
            return spell(branch, depth);
        put("{");
        spellName(branch.name);
        put(":");
        spell(branch, depth);
        put("}");
    }

    void spellRecord(const DataType &type, int depth)
    {
        put("{");
        for (const Member &member : type.members) {
            if (&member != type.members.data())
                m_out.append(',');
            put(member.jsonKey);
            spell(*member.type, depth);
        }
        put("}");
    }

    void spellItems(const DataType &type, int depth)
    {
        const bool map = type.kind == Kind::Map;
        bool first = true;
        put(map ? "{" : "[");
        m_cursor.takeItems([&] {
            put(std::exchange(first, false) ? "" : ",");
            if (map) {
                spellString(m_cursor.takeBytes());
                put(":");
            }
            spell(*type.items, depth);
        });
        put(map ? "}" : "]");
    }

    Cursor &m_cursor;
    Bytes &m_out;
    const std::size_t m_start;
    const bool m_encoded;
};

} // namespace

void requireString(std::string_view text)
{
    if (!isUtf8(text))
        throw Malformed{tr("The string %1 is not valid UTF-8.").arg(quotedExcerpt(text))};
}

void skipValue(const DataType &type, Cursor &cursor, int depth)
{
    requireShallow(depth);
    switch (type.kind) {
    case Kind::Union:
        skipValue(branchOf(type, cursor), cursor, depth + 1);
        break;
    case Kind::Record:
        // A large block is cut on one thread, so flat fields are spared the calls.
        for (const Member &member : type.members) {
            const bool isUnion = member.type->kind == Kind::Union;
            const DataType &field = isUnion ? branchOf(*member.type, cursor) : *member.type;
            if (!skipFlat(field, cursor))
                skipValue(field, cursor, depth + 1 + isUnion);
        }
        break;
    case Kind::Array:
    case Kind::Map:
        cursor.takeItems([&] {
            if (type.kind == Kind::Map)
                cursor.takeBytes();
            skipValue(*type.items, cursor, depth + 1);
        });
        break;
    default:
        skipFlat(type, cursor);
    }
}

void appendEncodedJson(const DataType &type, Cursor &cursor, Bytes &out)
{
    Speller(cursor, out, true).spell(type);
}

void appendSpelling(const DataType &type, Cursor &cursor, Bytes &out)
{
    Speller(cursor, out, false).spell(type);
}

std::optional<std::int64_t> timeValue(const DataType &type, std::int64_t stored)
{
    constexpr std::int64_t firstDay = -719'528;
    constexpr std::int64_t endDay = 2'932'897;
    if (type.scale == 9)
        return stored % 1000 == 0 ? std::optional(stored / 1000) : std::nullopt;
    const std::int64_t factor = type.scale == 3 ? 1000 : 1;
    const std::int64_t day = type.logical == Logical::Date ? 1 : microsecondsPerDay / factor;
    if (stored < firstDay * day || stored >= endDay * day)
        return std::nullopt;
    return stored * factor;
}

} // namespace riffle::avro

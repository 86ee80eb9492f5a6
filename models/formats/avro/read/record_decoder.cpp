#include "formats/avro/read/record_decoder.h"

#include "formats/avro/value_spelling.h"
#include "formats/text/utf8.h"
#include "formats/values/numbers.h"

#include <cmath>

namespace riffle::avro {

namespace {

void storeReal(double value, Column &cells, std::size_t row)
{
    cells.reals[row] = value;
    cells.missing[row] = std::isnan(value);
}

std::string_view takeBytesOrFixed(const DataType &type, Cursor &cursor)
{
    return type.kind == Kind::Fixed ? cursor.take(type.size) : cursor.takeBytes();
}

/// A decimal of up to 15 digits is the shortest spelling of its nearest double, so nothing is lost.
bool storeDecimal(std::string_view bytes, int scale, Column &cells, std::size_t row)
{
    constexpr std::int64_t mostDigits = 1'000'000'000'000'000;
    constexpr int largestExactPower = 22;
    std::int64_t unscaled = !bytes.empty() && std::int8_t(bytes.front()) < 0 ? -1 : 0;
    for (const char byte : bytes) {
        if (__builtin_mul_overflow(unscaled, 256, &unscaled))
            return false;
        unscaled |= std::uint8_t(byte);
    }
    if (scale == 0) {
        cells.integers[row] = unscaled;
        return true;
    }
    double power = 1;
    for (int digit = 0; digit < scale; ++digit)
        power *= 10;
    cells.reals[row] = double(unscaled) / power;
    return scale <= largestExactPower && unscaled < mostDigits && unscaled > -mostDigits;
}

bool storeNumber(const DataType &branch, Cursor &cursor, Column &cells, std::size_t row)
{
    if (branch.kind == Kind::Null) {
        cells.setMissing(row);
    } else if (branch.kind == Kind::Float) {
        storeReal(cursor.takeRaw<float>(), cells, row);
    } else if (branch.kind == Kind::Double) {
        storeReal(cursor.takeRaw<double>(), cells, row);
    } else if (cells.type == Type::Integer) {
        cells.integers[row] = cursor.takeLong();
    } else {
        const std::int64_t value = cursor.takeLong();
        cells.reals[row] = double(value);
        return value <= largestExactInteger && value >= -largestExactInteger;
    }
    return true;
}

Malformed misshapen(const Field &field)
{
    return {tr("A value of “%1” does not have the shape in the schema.").arg(field.name)};
}

void takeTensor(const Field &field, Cursor &cursor, Column &cells)
{
    const std::size_t end = cells.elements.size() + field.bytesPerCell();
    withElement(field.element, [&](auto element) {
        cursor.takeItems([&] {
            if constexpr (std::is_floating_point_v<decltype(element)>) {
                element = cursor.takeRaw<decltype(element)>();
            } else {
                const std::int64_t value = cursor.takeLong();
                if (!std::in_range<decltype(element)>(value))
                    throw misshapen(field);
                element = decltype(element)(value);
            }
            putRaw(element, cells.elements.extend(sizeof element));
        });
    });
    if (cells.elements.size() != end)
        throw misshapen(field);
}

void takeSparse(const Field &field, Cursor &cursor, Column &cells)
{
    std::int64_t previous = -1;
    cursor.takeItems([&] {
        const std::int64_t index = cursor.takeLong();
        if (index <= std::exchange(previous, index) || std::size_t(index) >= field.shape[0])
            throw misshapen(field);
        cells.indices.append(std::uint32_t(index));
    });
    cursor.takeItems([&] { cells.reals.append(cursor.takeRaw<double>()); });
    if (cells.reals.size() != cells.indices.size())
        throw misshapen(field);
    cells.starts.append(cells.indices.size());
}

} // namespace

RecordDecoder::RecordDecoder(std::shared_ptr<const RecordLayout> layout)
    : m_layout(std::move(layout))
    , m_columns(m_layout->schema().size())
{
}

void RecordDecoder::begin(std::size_t rows, Evidence &evidence)
{
    m_row = 0;
    m_evidence = &evidence;
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        const Field &field = m_layout->schema()[column];
        m_columns[column].reset(field.type, rows);
        if (field.sparse)
            m_columns[column].starts.append(0);
    }
}

void RecordDecoder::decode(std::string_view bytes, std::size_t count)
{
    Cursor cursor(bytes);
    for (const std::size_t end = m_row + count; m_row < end; ++m_row)
        decodeMembers(m_layout->decodings(), cursor);
    if (cursor.left() > 0)
        throw Malformed{tr("A block holds more data than its records take.")};
}

[[gnu::always_inline]] inline void RecordDecoder::decodeMembers(std::span<const Decoding> members,
                                                                Cursor &outer)
{
    // Copies that no other function sees can stay in registers.
    Cursor cursor = outer;
    const std::size_t row = m_row;
    Column *const columns = m_columns.data();
    for (const Decoding &member : members) {
        if (member.nullBranch != Decoding::required && cursor.takeChoice(2) == member.nullBranch) {
            setMissing(member);
        } else if (member.as == Decoding::As::Long) {
            columns[member.column].integers[row] = cursor.takeLong();
        } else if (member.as == Decoding::As::Double) {
            storeReal(cursor.takeRaw<double>(), columns[member.column], row);
        } else {
            outer = cursor;
            decodeUncommon(member, outer);
            cursor = outer;
        }
    }
    outer = cursor;
}

void RecordDecoder::decodeUncommon(const Decoding &decoding, Cursor &cursor)
{
    using As = Decoding::As;
    if (decoding.as == As::Record)
        return decodeMembers(decoding.members, cursor);
    Column &cells = m_columns[decoding.column];
    const Field &field = m_layout->schema()[decoding.column];
    switch (decoding.as) {
    case As::Float:
        return storeReal(cursor.takeRaw<float>(), cells, m_row);
    case As::Boolean:
        cells.integers[m_row] = cursor.takeRaw<char>() != 0;
        return;
    case As::String:
        return requireString(cells.texts[m_row] = cursor.takeBytes());
    case As::Enum:
        cells.texts[m_row] = field.labels[cursor.takeChoice(field.labels.size())];
        return;
    case As::Spelling:
        return decodeSpelling(*decoding.type, cursor, cells);
    case As::Tensor:
        return takeTensor(field, cursor, cells);
    case As::Sparse:
        return takeSparse(field, cursor, cells);
    default:
        if (!decodeGuess(decoding, cursor)) {
            cells.setMissing(m_row);
            (*m_evidence)[decoding.column] = 1;
        }
    }
}

bool RecordDecoder::decodeGuess(const Decoding &decoding, Cursor &cursor)
{
    const DataType &type = *decoding.type;
    Column &cells = m_columns[decoding.column];
    if (decoding.as == Decoding::As::Time) {
        const auto value = timeValue(type, cursor.takeLong());
        cells.integers[m_row] = value.value_or(0);
        return value.has_value();
    }
    if (decoding.as == Decoding::As::Utf8)
        return isUtf8(cells.texts[m_row] = takeBytesOrFixed(type, cursor));
    if (decoding.as == Decoding::As::Decimal)
        return storeDecimal(takeBytesOrFixed(type, cursor), type.scale, cells, m_row);
    return storeNumber(*type.branches[cursor.takeChoice(type.branches.size())], cursor, cells,
                       m_row);
}

void RecordDecoder::decodeSpelling(const DataType &type, Cursor &cursor, Column &cells)
{
    const DataType &value =
        type.kind == Kind::Union ? *type.branches[cursor.takeChoice(type.branches.size())] : type;
    if (value.kind == Kind::Null)
        return cells.setMissing(m_row);
    m_spelling.clear();
    appendSpelling(value, cursor, m_spelling);
    cells.texts[m_row] = cells.arena.copy(asText(m_spelling));
}

void RecordDecoder::setMissing(const Decoding &decoding)
{
    for (std::size_t column = decoding.column; column < decoding.endColumn; ++column) {
        Column &cells = m_columns[column];
        cells.setMissing(m_row);
        if (cells.isSparse()) {
            cells.starts.append(cells.indices.size());
        } else if (cells.type == Type::Tensor) {
            const std::size_t size = m_layout->schema()[column].bytesPerCell();
            std::fill_n(cells.elements.extend(size), size, 0);
        }
    }
}

} // namespace riffle::avro

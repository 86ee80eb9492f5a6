#include "formats/arrays/cell_coding.h"

#include "core/wording.h"

#include <QFloat16>
#include <QStringDecoder>
#include <QtEndian>

namespace riffle {

namespace {

constexpr std::int64_t missingTime = std::numeric_limits<std::int64_t>::min();

template<typename T>
T loadNumber(const char *at, bool swapped)
{
    const T value = qFromUnaligned<T>(at);
    return swapped ? qbswap(value) : value;
}

template<typename T>
void storeNumber(T value, char *at, bool swapped)
{
    qToUnaligned(swapped ? qbswap(value) : value, at);
}

float loadHalf(const char *at, bool swapped)
{
    return std::bit_cast<qfloat16>(loadNumber<std::uint16_t>(at, swapped));
}

/// The same slot in consecutive rows.
struct StoredCells
{
    const Slot &slot;
    const char *first;
    std::size_t stride;
    const Place &place;

    const char *operator[](std::size_t row) const { return first + row * stride; }
    Error error(std::size_t row, const QString &cause, const QString &remedy = {}) const
    {
        return {
            {.file = place.file, .row = place.row + row, .column = slot.field.name}, cause, remedy};
    }
};

void decodeTensors(const StoredCells &cells, Column &values)
{
    const Slot &slot = cells.slot;
    const std::size_t count = slot.field.elementsPerCell();
    const std::size_t bytes = slot.field.bytesPerCell();
    values.elements.resize(values.size() * bytes);
    for (std::size_t row = 0; row < values.size(); ++row) {
        char *out = values.elements.data() + row * bytes;
        if (slot.coding == Coding::Half) {
            for (std::size_t i = 0; i < count; ++i)
                qToUnaligned(loadHalf(cells[row] + 2 * i, slot.swapped), out + i * sizeof(float));
        } else if (slot.swapped) {
            withElement(slot.field.element,
                        [&]<typename T>(T) { qbswap<sizeof(T)>(cells[row], count, out); });
        } else {
            std::memcpy(out, cells[row], bytes);
        }
    }
}

// The loops over numbers work on copies, since what they store could alias the originals.

template<typename Load>
void decodeReals(const StoredCells cells, Column &values, Load load)
{
    const bool swapped = cells.slot.swapped;
    double *const reals = values.reals.data();
    std::uint8_t *const missing = values.missing.data();
    for (std::size_t row = 0, rows = values.size(); row < rows; ++row) {
        const double value = load(cells[row], swapped);
        reals[row] = value;
        missing[row] = value != value;
    }
}

template<typename T>
void decodeIntegers(const StoredCells &cells, Column &values)
{
    const bool swapped = cells.slot.swapped;
    const std::size_t stride = cells.stride;
    const char *cell = cells.first;
    for (std::int64_t &integer : values.integers) {
        const T value = loadNumber<T>(std::exchange(cell, cell + stride), swapped);
        if (!std::in_range<std::int64_t>(value)) {
            throw cells.error(std::size_t(&integer - values.integers.data()),
                              tr("%1 is too large for an integer column.").arg(value),
                              tr("Save the column as signed integers or as text."));
        }
        integer = std::int64_t(value); // NOLINT(bugprone-signed-char-misuse): it is a number.
    }
    if (values.type == Type::Boolean)
        std::ranges::replace_if(values.integers, std::identity(), 1);
}

template<typename T>
void decodeCodes(const StoredCells &cells, Column &values)
{
    const std::vector<std::int64_t> &codes = cells.slot.codes;
    for (std::size_t row = 0; row < values.size(); ++row) {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): the codes are small signed numbers.
        const auto code = std::int64_t(loadNumber<T>(cells[row], cells.slot.swapped));
        const auto found = std::ranges::lower_bound(codes, code);
        if (found == codes.end() || *found != code)
            throw cells.error(row, tr("The file gives no name to the code %1.").arg(code));
        values.texts[row] = cells.slot.field.labels[std::size_t(found - codes.begin())];
    }
}

void decodeTimes(const StoredCells &cells, Column &values)
{
    const std::int64_t unit = values.type == Type::Date ? nanosecondsPerDay : 1000;
    const std::int64_t tick = cells.slot.nanosecondsPerTick;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const auto ticks = loadNumber<std::int64_t>(cells[row], cells.slot.swapped);
        if (ticks == missingTime)
            values.setMissing(row);
        else if (tick < unit)
            values.integers[row] = ticks / unit - (ticks % unit < 0);
        else if (__builtin_mul_overflow(ticks, tick / unit, &values.integers[row]))
            throw cells.error(row, tr("The time is too far from today to be read."));
    }
}

/// Bytes carry no encoding: those that are not UTF-8 are taken for Latin-1, which loses nothing.
std::string_view bytesAsText(std::string_view bytes, Arena &arena)
{
    const QByteArrayView view(bytes.data(), qsizetype(bytes.size()));
    return view.isValidUtf8() ? bytes : arena.copy(QString::fromLatin1(view).toStdString());
}

void decodeTexts(const StoredCells &cells, Column &values)
{
    const Slot &slot = cells.slot;
    std::u32string wide;
    for (std::size_t row = 0; row < values.size(); ++row) {
        std::string_view &text = values.texts[row];
        if (slot.coding == Coding::Pointer) {
            const char *start = qFromUnaligned<const char *>(cells[row]);
            text = bytesAsText(start ? start : "", values.arena);
        } else if (slot.coding == Coding::Chars) {
            text = {cells[row], slot.characters};
            text = bytesAsText(text.substr(0, text.find_last_not_of('\0') + 1), values.arena);
        } else {
            wide.resize(slot.characters);
            for (std::size_t i = 0; i < wide.size(); ++i)
                wide[i] = loadNumber<std::uint32_t>(cells[row] + 4 * i, slot.swapped);
            wide.resize(wide.find_last_not_of(U'\0') + 1);
            // A first U+FEFF would be taken for a byte order mark.
            text =
                values.arena.copy(QString::fromStdU32String(U' ' + wide).toStdString()).substr(1);
        }
        values.missing[row] = text.empty();
    }
}

template<typename Stored>
void encodeTensor(const Column &values, const Field &field, std::size_t row, bool swapped,
                  char *out)
{
    const std::size_t count = field.elementsPerCell();
    if (values.missing[row] || values.isSparse())
        std::memset(out, 0, count * sizeof(Stored));
    if (values.missing[row])
        return;
    if (values.isSparse()) {
        for (std::size_t i = values.starts[row]; i < values.starts[row + 1]; ++i)
            storeNumber(Stored(values.reals[i]), out + values.indices[i] * sizeof(Stored), swapped);
        return;
    }
    withElement(field.element, [&]<typename T>(T) {
        const char *cell = values.elements.data() + row * count * sizeof(T);
        if constexpr (std::is_same_v<T, Stored>) {
            std::memcpy(out, cell, count * sizeof(T));
        } else {
            for (std::size_t i = 0; i < count; ++i)
                qToUnaligned(Stored(qFromUnaligned<T>(cell + i * sizeof(T))),
                             out + i * sizeof(Stored));
        }
    });
    if (swapped)
        qbswap<sizeof(Stored)>(out, qsizetype(count), out);
}

void encodeText(std::string_view text, const Slot &slot, char *out)
{
    std::memset(out, 0, slot.size());
    if (slot.coding == Coding::Chars) {
        std::copy_n(text.data(), std::min(text.size(), slot.characters), out);
    } else {
        QStringDecoder decode(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom);
        const std::u32string wide =
            QString(decode(QByteArrayView(text.data(), qsizetype(text.size())))).toStdU32String();
        std::copy_n(reinterpret_cast<const char *>(wide.data()),
                    std::min(wide.size(), slot.characters) * sizeof(char32_t), out);
    }
}

} // namespace

void decodeCells(const Slot &slot, const char *firstRow, std::size_t rowBytes, std::size_t rows,
                 const Place &place, Column &values)
{
    const StoredCells cells{slot, firstRow + slot.offset, rowBytes, place};
    values.reset(slot.field.type, rows);
    if (slot.field.type == Type::Tensor) {
        decodeTensors(cells, values);
    } else if (slot.coding == Coding::Half) {
        decodeReals(cells, values, loadHalf);
    } else if (slot.coding == Coding::Time) {
        decodeTimes(cells, values);
    } else if (slot.coding == Coding::Number || slot.coding == Coding::Code) {
        withElement(slot.field.element, [&]<typename T>(T) {
            if constexpr (std::is_floating_point_v<T>)
                decodeReals(cells, values, [](auto... cell) { return loadNumber<T>(cell...); });
            else if (slot.coding == Coding::Code)
                decodeCodes<T>(cells, values);
            else
                decodeIntegers<T>(cells, values);
        });
    } else {
        decodeTexts(cells, values);
    }
}

void encodeCells(const Column &values, const Field &field, std::size_t first, std::size_t rows,
                 const Slot &slot, char *firstRow, std::size_t rowBytes)
{
    const auto eachRow = [&](auto store) {
        char *out = firstRow + slot.offset;
        const std::size_t stride = rowBytes;
        for (std::size_t row = first, end = first + rows; row < end; ++row, out += stride)
            store(row, out);
    };
    if (slot.coding == Coding::Time) {
        eachRow([&](std::size_t row, char *out) {
            qToUnaligned(values.missing[row] ? missingTime : values.integers[row], out);
        });
    } else if (slot.coding != Coding::Number) {
        eachRow([&](std::size_t row, char *out) {
            encodeText(values.missing[row] ? "" : values.texts[row], slot, out);
        });
    } else {
        withElement(slot.field.element, [&]<typename Stored>(Stored) {
            const bool swapped = slot.swapped;
            if (values.type == Type::Tensor) {
                eachRow([&](std::size_t row, char *out) {
                    encodeTensor<Stored>(values, field, row, swapped, out);
                });
            } else if (values.type == Type::Real) {
                eachRow([swapped, reals = values.reals.data()](std::size_t row, char *out) {
                    storeNumber(Stored(reals[row]), out, swapped);
                });
            } else {
                eachRow([swapped, integers = values.integers.data(),
                         missing = values.missing.data()](std::size_t row, char *out) {
                    storeNumber(missing[row] ? std::numeric_limits<Stored>::quiet_NaN()
                                             : Stored(integers[row]),
                                out, swapped);
                });
            }
        });
    }
}

} // namespace riffle

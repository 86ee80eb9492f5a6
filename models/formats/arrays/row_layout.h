#pragma once

#include "core/column.h"

#include <span>

namespace riffle {

/// How a cell is stored in a row of fixed size.
enum class Coding : std::uint8_t {
    Number,    ///< Field::element, once for each element of a tensor.
    Half,      ///< The same with 16-bit reals, which are read as F32.
    Code,      ///< A number that stands for one of Field::labels.
    Time,      ///< 64-bit ticks since 1970; the lowest number is a missing time.
    Chars,     ///< UTF-8, padded with zeros.
    WideChars, ///< UTF-32, padded with zeros.
    Pointer,   ///< To text of any length that ends with a zero; or null.
};

/// One column's place in a row.
struct Slot
{
    /// Its `element` says how a number is stored even when it is no tensor, so that writers can
    /// keep that type.
    Field field;
    Coding coding = Coding::Number;
    bool swapped = false; ///< The byte order is not this machine's.
    std::size_t characters = 0;
    std::int64_t nanosecondsPerTick = 0;
    std::vector<std::int64_t> codes{}; ///< Rising, one for each label.
    std::size_t offset = 0;

    std::size_t size() const;
};

constexpr std::int64_t nanosecondsPerDay = 86'400'000'000'000;

/// A slot for one number.
Slot numberSlot(Element element, bool swapped = false);
/// A slot for a tensor of such items. Unset when they are not numbers.
std::optional<Slot> tensorSlot(Slot item, std::vector<std::size_t> shape);

/// The type of that kind and size, if there is one.
std::optional<Element> integerElement(bool isSigned, std::size_t bytes);
/// Whether it is a type of integers that holds both numbers.
bool holdsRange(Element element, std::int64_t lowest, std::int64_t highest);
/// The narrowest type that does, unsigned where it can be.
Element narrowestInteger(std::int64_t lowest, std::int64_t highest);

template<typename T>
std::string_view bytesOf(std::span<const T> values)
{
    return {reinterpret_cast<const char *>(values.data()), values.size_bytes()};
}

struct RowLayout
{
    std::vector<Slot> cells{};
    std::size_t rowBytes = 0;
    bool named = true; ///< False when the names were made up.

    /// Puts the slot at the end of the row.
    void append(Slot slot);
};

/// The most that one row of an array may take.
constexpr std::size_t largestRow = std::size_t(64) << 20;
/// A matrix with more columns is read as one tensor column.
constexpr std::size_t widestMatrix = 2000;

/// The bytes in a block of that shape. More than largestRow is an error that names `file`.
std::size_t blockBytes(std::span<const std::size_t> shape, std::size_t itemBytes,
                       const QString &file);

/// The rows of an array of `item` whose further dimensions are `cellShape`: one column for a
/// vector, a column each for a matrix, and one tensor column for anything larger.
RowLayout layoutOfArray(const Slot &item, const std::vector<std::size_t> &cellShape,
                        const QString &file);

} // namespace riffle

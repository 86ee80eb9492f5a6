#pragma once

#include "formats/values/spelling.h"

#include <array>

namespace riffle {

/// A way to read all the cells of a column. Numbers come with either decimal mark, and dates in
/// either order.
enum class CellReading : std::uint8_t { Boolean, PointNumber, CommaNumber, DayFirst, MonthFirst };

/// What the cells of one column say about its type. Evidence from parts of a file merges.
class TypeEvidence
{
public:
    /// More different cells than this, and a reading is given up.
    static constexpr std::size_t mostOddTexts = 50;

    /// How one reading has fared.
    struct Tally
    {
        bool givenUp = false;
        bool wide = false; ///< It needs the wider of its types: real, or datetime.
        /// Some cell depends on it: one with thousands separators, or a date that needs an order.
        bool telling = false;
        std::uint64_t oddCells = 0;
        std::vector<std::string> oddTexts{};

        std::uint64_t misfits() const { return givenUp ? UINT64_MAX : oddCells; }
        bool fitsAll() const { return misfits() == 0; }
    };

    /// Takes a cell that is not missing. Null words count for nothing.
    void add(std::string_view text);
    /// Takes `count` cells that are known to fit each reading that all of `like`'s cells fit, and
    /// to add nothing new.
    void addLike(const TypeEvidence &like, std::uint64_t count);
    void merge(const TypeEvidence &other);

    const Tally &operator[](CellReading reading) const { return m_tallies[std::size_t(reading)]; }
    std::uint64_t cells() const { return m_cells; }
    /// No further cell can make the column anything but text.
    bool isHopeless() const;
    /// Its first cells were all words, so that it is hardly worth going on.
    bool isWordy() const;
    /// The first that a number had beside it.
    const std::string &unit() const { return m_unit; }
    /// The evidence as if no cell had that unit.
    TypeEvidence ofAmounts() const;
    bool hasHugeIntegers() const { return m_hugeIntegers; }
    /// The first cell that two readings take differently.
    const std::string &example() const { return m_example; }

private:
    void addNumber(std::string_view text, Tally &numbers, char decimalMark);
    void addAmount(std::string_view text);
    void addDate(std::string_view text, CellReading reading, DateOrder order);
    void noteTelling(Tally &tally, std::string_view text);
    Tally &tally(CellReading reading) { return m_tallies[std::size_t(reading)]; }
    std::array<Tally, 2> amounts() const;

    std::array<Tally, 5> m_tallies;
    std::string m_unit;
    std::array<Tally, 2> m_amounts; ///< The two readings of numbers, once there is a unit.
    std::uint64_t m_cells = 0;
    bool m_hugeIntegers = false;
    std::string m_example;
};

} // namespace riffle

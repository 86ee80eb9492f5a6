#include "formats/values/type_evidence.h"

#include "formats/values/dates.h"
#include "formats/values/numbers.h"
#include "formats/values/units.h"
#include "formats/values/words.h"

namespace riffle {

namespace {

constexpr std::size_t longestOddText = 100;
constexpr std::uint64_t mostCellsBeforeFirstDate = 12;

void giveUp(TypeEvidence::Tally &tally)
{
    tally = {.givenUp = true};
}

void listOddText(TypeEvidence::Tally &tally, std::string_view text)
{
    if (tally.givenUp || std::ranges::find(tally.oddTexts, text) != tally.oddTexts.end())
        return;
    if (tally.oddTexts.size() == TypeEvidence::mostOddTexts || text.size() > longestOddText)
        giveUp(tally);
    else
        tally.oddTexts.emplace_back(text);
}

void addOddCell(TypeEvidence::Tally &tally, std::string_view text)
{
    ++tally.oddCells;
    listOddText(tally, text);
}

void mergeTally(TypeEvidence::Tally &ours, const TypeEvidence::Tally &theirs)
{
    if (theirs.givenUp)
        giveUp(ours);
    ours.wide |= theirs.wide;
    ours.telling |= theirs.telling;
    ours.oddCells += theirs.oddCells;
    for (const std::string &text : theirs.oddTexts)
        listOddText(ours, text);
}

} // namespace

void TypeEvidence::add(std::string_view text)
{
    text = trimmed(text);
    if (isNullWord(text))
        return;
    ++m_cells;
    addAmount(text);
    addNumber(text, tally(CellReading::PointNumber), '.');
    addNumber(text, tally(CellReading::CommaNumber), ',');
    addDate(text, CellReading::DayFirst, DateOrder::DayFirst);
    addDate(text, CellReading::MonthFirst, DateOrder::MonthFirst);
    if (!parseBoolean(text))
        giveUp(tally(CellReading::Boolean));
}

void TypeEvidence::addAmount(std::string_view text)
{
    if (m_unit.empty()) {
        if (unitOf(text).empty())
            return;
        m_amounts = amounts();
        m_unit = unitOf(text);
    }
    const std::string amount = withoutUnit(text, m_unit);
    addNumber(amount, m_amounts[0], '.');
    addNumber(amount, m_amounts[1], ',');
}

std::array<TypeEvidence::Tally, 2> TypeEvidence::amounts() const
{
    if (!m_unit.empty())
        return m_amounts;
    return {(*this)[CellReading::PointNumber], (*this)[CellReading::CommaNumber]};
}

TypeEvidence TypeEvidence::ofAmounts() const
{
    TypeEvidence bare = *this;
    bare.m_unit.clear();
    bare.tally(CellReading::PointNumber) = amounts()[0];
    bare.tally(CellReading::CommaNumber) = amounts()[1];
    return bare;
}

void TypeEvidence::addNumber(std::string_view text, Tally &numbers, char decimalMark)
{
    if (numbers.givenUp)
        return;
    const Number number = parseNumber(text, decimalMark);
    if (number.kind == Number::Kind::Code)
        return giveUp(numbers);
    if (!number.isNumber())
        return addOddCell(numbers, text);
    numbers.wide |= number.kind == Number::Kind::Real;
    m_hugeIntegers |= !number.fitsReal();
    if (number.grouped)
        noteTelling(numbers, text);
}

void TypeEvidence::addDate(std::string_view text, CellReading reading, DateOrder order)
{
    Tally &dates = tally(reading);
    if (dates.givenUp)
        return;
    const std::optional<DateValue> date = parseDate(text, order);
    if (!date && dates.oddCells + 1 == m_cells && m_cells > mostCellsBeforeFirstDate)
        return giveUp(dates);
    if (!date)
        return addOddCell(dates, text);
    dates.wide |= date->hasTime;
    if (date->needsOrder)
        noteTelling(dates, text);
}

void TypeEvidence::noteTelling(Tally &tally, std::string_view text)
{
    tally.telling = true;
    if (m_example.empty())
        m_example = text;
}

void TypeEvidence::addLike(const TypeEvidence &like, std::uint64_t count)
{
    if (count == 0)
        return;
    TypeEvidence more = like;
    more.m_cells = count;
    for (Tally &tally : more.m_tallies) {
        if (!tally.fitsAll())
            giveUp(tally);
    }
    merge(more);
}

void TypeEvidence::merge(const TypeEvidence &other)
{
    m_cells += other.m_cells;
    m_hugeIntegers |= other.m_hugeIntegers;
    if (m_example.empty())
        m_example = other.m_example;
    if (!m_unit.empty() || !other.m_unit.empty()) {
        m_amounts = amounts();
        if (m_unit.empty())
            m_unit = other.m_unit;
        for (std::size_t i = 0; i < m_amounts.size(); ++i) {
            mergeTally(m_amounts[i], other.amounts()[i]);
            if (!other.m_unit.empty() && other.m_unit != m_unit)
                addOddCell(m_amounts[i], other.m_unit);
        }
    }
    for (std::size_t i = 0; i < m_tallies.size(); ++i)
        mergeTally(m_tallies[i], other.m_tallies[i]);
}

bool TypeEvidence::isHopeless() const
{
    return std::ranges::all_of(m_tallies, &Tally::givenUp)
           && (m_unit.empty() || std::ranges::all_of(m_amounts, &Tally::givenUp));
}

bool TypeEvidence::isWordy() const
{
    const auto fitsNone = [this](const Tally &tally) { return tally.misfits() >= m_cells; };
    return m_cells > mostCellsBeforeFirstDate && std::ranges::all_of(m_tallies, fitsNone)
           && (m_unit.empty() || (m_amounts[0].misfits() > 0 && m_amounts[1].misfits() > 0));
}

} // namespace riffle

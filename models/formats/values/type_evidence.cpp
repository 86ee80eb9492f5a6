#include "formats/values/type_evidence.h"

#include "formats/values/dates.h"
#include "formats/values/numbers.h"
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

} // namespace

void TypeEvidence::add(std::string_view text)
{
    text = trimmed(text);
    if (isNullWord(text))
        return;
    ++m_cells;
    addNumber(text, CellReading::PointNumber, '.');
    addNumber(text, CellReading::CommaNumber, ',');
    addDate(text, CellReading::DayFirst, DateOrder::DayFirst);
    addDate(text, CellReading::MonthFirst, DateOrder::MonthFirst);
    if (!parseBoolean(text))
        giveUp(tally(CellReading::Boolean));
}

void TypeEvidence::addNumber(std::string_view text, CellReading reading, char decimalMark)
{
    Tally &numbers = tally(reading);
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
    for (std::size_t i = 0; i < m_tallies.size(); ++i) {
        Tally &ours = m_tallies[i];
        const Tally &theirs = other.m_tallies[i];
        if (theirs.givenUp)
            giveUp(ours);
        ours.wide |= theirs.wide;
        ours.telling |= theirs.telling;
        ours.oddCells += theirs.oddCells;
        for (const std::string &text : theirs.oddTexts)
            listOddText(ours, text);
    }
}

bool TypeEvidence::isHopeless() const
{
    return std::ranges::all_of(m_tallies, &Tally::givenUp);
}

} // namespace riffle

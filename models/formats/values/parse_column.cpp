#include "formats/values/parse_column.h"

#include "formats/values/dates.h"
#include "formats/values/numbers.h"
#include "formats/values/plain_numbers.h"
#include "formats/values/units.h"
#include "formats/values/words.h"

#include <bit>

namespace riffle {

namespace {

/// "007" as 7, for a user who says that it is a number.
Number withoutLeadingZeros(std::string_view text, char decimalMark)
{
    const bool negative = takePrefix(text, "-");
    takePrefix(text, "+");
    while (text.size() > 1 && text[0] == '0' && isDigit(text[1]))
        text.remove_prefix(1);
    const std::string plain = (negative ? "-" : "") + std::string(text);
    const Number number = parseNumber(plain, decimalMark);
    return number.kind == Number::Kind::Code ? parseNumber(plain + "e0", decimalMark) : number;
}

bool storeNumber(std::string_view text, const Spelling &spelling, Column &out, std::size_t row)
{
    Number number = parseNumber(text, spelling.decimalMark);
    if (number.kind == Number::Kind::Code && spelling.chosen)
        number = withoutLeadingZeros(text, spelling.decimalMark);
    if (!number.isNumber() || (number.grouped && !spelling.grouped))
        return false;
    if (spelling.type == Type::Real) {
        out.reals[row] = number.real;
        return number.fitsReal() || spelling.chosen;
    }
    if (number.kind == Number::Kind::Integer) {
        out.integers[row] = number.integer;
        return true;
    }
    if (!spelling.chosen || !(std::abs(number.real) < double(largestExactInteger)))
        return false;
    out.integers[row] = std::int64_t(number.real);
    return double(out.integers[row]) == number.real;
}

/// Whether the text is one of the user's marks. Among numbers, -200 stands for -200.0 too.
bool isMarked(std::string_view text, const Spelling &spelling)
{
    return std::ranges::any_of(spelling.missingMarks, [&](const std::string &mark) {
        if (mark == text || !isNumeric(spelling.type))
            return mark == text;
        const Number marked = parseNumber(mark, spelling.decimalMark);
        const Number number =
            marked.fitsReal() ? parseNumber(text, spelling.decimalMark) : Number();
        return number.fitsReal() && number.real == marked.real;
    });
}

std::optional<bool> chosenBoolean(std::string_view text)
{
    for (const auto &[yes, no] : {std::pair("1", "0"), {"yes", "no"}, {"y", "n"}, {"t", "f"}}) {
        if (isWord(text, yes) || isWord(text, no))
            return isWord(text, yes);
    }
    return std::nullopt;
}

bool storeValue(std::string_view text, const Spelling &spelling, Column &out, std::size_t row)
{
    if (!spelling.unit.empty())
        return storeNumber(withoutUnit(text, spelling.unit), spelling, out, row);
    if (isNumeric(spelling.type))
        return storeNumber(text, spelling, out, row);
    if (spelling.type == Type::Boolean) {
        std::optional<bool> value = parseBoolean(text);
        if (!value && spelling.chosen)
            value = chosenBoolean(text);
        out.integers[row] = value.value_or(false);
        return value.has_value();
    }
    const auto date = parseDate(text, spelling.dateOrder.value_or(DateOrder::DayFirst));
    if (!date || (date->needsOrder && !spelling.dateOrder))
        return false;
    out.integers[row] = spelling.type == Type::Date ? date->days : date->microseconds;
    return spelling.type == Type::DateTime || !date->hasTime;
}

/// Whether undress() would surely return this cell, which is not empty, as it is. Most text cells
/// take no more than this look.
inline bool isBare(std::string_view raw, const CellStyle &style)
{
    return std::uint8_t(raw.front()) > '\'' && std::uint8_t(raw.back()) > '\'' && raw.front() != '?'
           && raw.front() != style.quote && !style.backslashEscapes
           && (style.quoted == Quoted::AsNeeded || isDigit(raw.back()));
}

/// Whether undress() would surely take no more than the outer quotes off this cell. It reads into
/// the text's margin.
inline bool isShortAndQuoted(std::string_view raw, const CellStyle &style)
{
    constexpr std::uint64_t everyByte = 0x0101010101010101;
    if (raw.size() - 3 >= 16 || raw.front() != style.quote || raw.back() != style.quote
        || style.quote == 0 || style.backslashEscapes)
        return false;
    const auto firstQuote = [&](std::size_t from) {
        std::uint64_t word = 0;
        std::memcpy(&word, raw.data() + from, sizeof word);
        word ^= std::uint8_t(style.quote) * everyByte;
        return from
               + std::size_t(std::countr_zero((word - everyByte) & ~word & 0x80 * everyByte) / 8);
    };
    const std::size_t closing = firstQuote(1);
    return (closing < 9 ? closing : firstQuote(9)) == raw.size() - 1;
}

CellText textOf(const CellRun &cells, std::size_t row, Arena &arena)
{
    const std::string_view raw = cells.raw(row);
    if (raw.empty())
        return {.text = raw, .missing = true};
    if (isShortAndQuoted(raw, cells.style))
        return {{raw.data() + 1, raw.size() - 2}};
    return isBare(raw, cells.style) ? CellText{raw} : undress(raw, cells.style, arena);
}

/// Also blanks the cells that equal one of the user's marks. Returns whether any was declined.
bool parsePlain(const CellRun &cells, const Spelling &spelling, Column &out)
{
    const bool real = spelling.type == Type::Real;
    const bool anyDeclined =
        parsePlainNumbers(cells, spelling.decimalMark, real ? nullptr : out.integers.data(),
                          real ? out.reals.data() : nullptr, out.missing.data());
    for (const std::string &mark : spelling.missingMarks) {
        const Number number = parseNumber(mark, spelling.decimalMark);
        for (std::size_t row = 0; number.fitsReal() && row < cells.rows; ++row) {
            if (out.missing[row] == 0
                && (real ? out.reals[row] : double(out.integers[row])) == number.real)
                out.setMissing(row);
        }
    }
    return anyDeclined;
}

ParseOutcome parseNumbers(const CellRun &cells, const Spelling &spelling, Column &out,
                          AtMisfit atMisfit)
{
    ParseOutcome outcome;
    if (!parsePlain(cells, spelling, out))
        return outcome;
    const std::string_view flags(reinterpret_cast<const char *>(out.missing.data()), cells.rows);
    for (std::size_t row = flags.find(char(declinedCell)); row != std::string_view::npos;
         row = flags.find(char(declinedCell), row + 1)) {
        if (!parseCell(textOf(cells, row, out.arena).text, spelling, out, row)) {
            outcome.firstMisfit = outcome.firstMisfit.value_or(row);
            if (atMisfit == AtMisfit::Stop)
                break;
        }
        outcome.hugeIntegers |= spelling.type == Type::Integer
                                && (out.integers[row] > largestExactInteger
                                    || out.integers[row] < -largestExactInteger);
    }
    return outcome;
}

/// Dates and booleans. Neighbours are often equal, and then parsed once.
ParseOutcome parseOthers(const CellRun &cells, const Spelling &spelling, Column &out)
{
    ParseOutcome outcome;
    std::string_view previous;
    std::size_t previousRow = 0;
    for (std::size_t row = 0; row < cells.rows; ++row) {
        const std::string_view raw = cells.raw(row);
        if (raw.empty()) {
            out.integers[row] = 0;
            out.missing[row] = 1;
        } else if (raw == previous) {
            out.integers[row] = out.integers[previousRow];
            out.missing[row] = out.missing[previousRow];
        } else {
            if (!parseCell(textOf(cells, row, out.arena).text, spelling, out, row))
                outcome.firstMisfit = outcome.firstMisfit.value_or(row);
            previous = raw;
            previousRow = row;
        }
    }
    return outcome;
}

ParseOutcome parseTexts(const CellRun &cells, const Spelling &spelling, Column &out)
{
    ParseOutcome outcome;
    for (std::size_t row = 0; row < cells.rows; ++row) {
        const CellText cell = textOf(cells, row, out.arena);
        out.texts[row] = cell.text;
        if (cell.missing
            || (!spelling.missingMarks.empty() && spelling.isMissingMark(trimmed(cell.text))))
            out.setMissing(row);
        else if (spelling.vacant && !isNullWord(trimmed(cell.text)))
            outcome.firstMisfit = outcome.firstMisfit.value_or(row);
    }
    return outcome;
}

} // namespace

bool parseCell(std::string_view text, const Spelling &spelling, Column &out, std::size_t row)
{
    text = trimmed(text);
    const bool missing = isNullWord(text) || isMarked(text, spelling);
    out.missing[row] = 0;
    if (!missing && storeValue(text, spelling, out, row))
        return true;
    out.setMissing(row);
    return missing;
}

ParseOutcome parseColumn(const CellRun &cells, const Spelling &spelling, Column &out,
                         AtMisfit atMisfit)
{
    out.reset(spelling.type, cells.rows);
    if (isNumeric(spelling.type))
        return parseNumbers(cells, spelling, out, atMisfit);
    return isTextual(spelling.type) ? parseTexts(cells, spelling, out)
                                    : parseOthers(cells, spelling, out);
}

void spellColumn(const CellRun &cells, const Spelling &spelling, Column &out)
{
    const bool typed = !isTextual(spelling.type);
    out.reset(Type::Text, cells.rows);
    const CellRun run = cells; // The flags that are stored could alias the original.
    const bool edits = spelling.editsCells();
    std::string_view *const texts = out.texts.data();
    for (std::size_t row = 0; row < run.rows; ++row) {
        const std::string_view raw = run.raw(row);
        const bool quoted = isShortAndQuoted(raw, run.style);
        const std::string_view text = texts[row] = {raw.data() + quoted, raw.size() - 2 * quoted};
        if (!edits && !text.empty() && (!typed || isDigit(text.back()))
            && (quoted || isBare(raw, run.style)))
            continue;
        const CellText cell = textOf(cells, row, out.arena);
        const std::string_view bare = trimmed(cell.text);
        out.texts[row] =
            spelling.unit.empty() ? cell.text : out.arena.copy(withoutUnit(bare, spelling.unit));
        out.missing[row] = cell.missing || (typed && isNullWord(bare));
        // Apart from the file's quotes, its NA would be a text.
        if ((cell.missing && !typed && bare != "?") || (edits && isMarked(bare, spelling)))
            out.setMissing(row);
    }
}

} // namespace riffle

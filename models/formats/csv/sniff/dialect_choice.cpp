#include "formats/csv/sniff/dialect_choice.h"

#include "core/resources.h"
#include "formats/values/dates.h"
#include "formats/values/words.h"

namespace riffle::csv {

namespace {

constexpr std::size_t rowsWeighed = 30;
constexpr std::size_t columnsWeighed = 40;
constexpr std::size_t glanceBytes = 64 * KiB;

std::span<const Record *const> firstRows(const TableExtent &table)
{
    return std::span(table.rows).first(std::min(table.rows.size(), rowsWeighed));
}

/// The share of the first cells that are numbers, dates and the like.
double valueShare(const Trial &trial)
{
    std::size_t cells = 0;
    std::size_t values = 0;
    for (const Record *row : firstRows(trial.table)) {
        for (std::size_t cell = 0; cell < std::min(row->width, columnsWeighed); ++cell, ++cells)
            values += looksLikeValue(trial.sample->cell(*row, cell));
    }
    return cells == 0 ? 0 : double(values) / double(cells);
}

/// The cells that hold a quote, by whether quotes stand at both their ends.
struct QuoteUse
{
    std::size_t enclosing = 0;
    std::size_t loose = 0;
};

QuoteUse quoteUse(const Trial &trial, char quote)
{
    QuoteUse use;
    for (const Record &record : trial.sample->records()) {
        if (record.text().find(quote) == std::string_view::npos)
            continue;
        for (std::size_t cell = 0; cell < record.width; ++cell) {
            const std::string_view text = trimmed(record.raw(cell));
            if (text.size() > 1 && text.front() == quote && text.back() == quote)
                ++use.enclosing;
            else
                use.loose += text.find(quote) != std::string_view::npos;
        }
    }
    return use;
}

std::size_t faultsOf(const Trial &trial)
{
    return trial.table.rows.size() - trial.table.fitting + trial.sample->hasQuoteFault();
}

class DialectChooser
{
public:
    DialectChooser(std::string_view text, char lineEnd, bool endsFile, const ReadOptions &options)
        : m_text(text)
        , m_lineEnd(lineEnd)
        , m_endsFile(endsFile)
        , m_options(options)
    {
    }

    Trial choose() const
    {
        if (m_options.delimiter)
            return withBestQuoting(*m_options.delimiter);
        std::optional<Trial> best;
        // In the order that settles a tie.
        for (const char delimiter : {'\t', ';', '|', ',', blanks}) {
            if ((!holds({&delimiter, 1}) && !(delimiter == blanks && holds("\t")))
                || failsAtAGlance(delimiter))
                continue;
            Trial trial = withBestQuoting(delimiter);
            if (isConvincing(trial) && (!best || beats(trial, *best)))
                best = std::move(trial);
        }
        return best ? std::move(*best) : withBestQuoting(noDelimiter);
    }

private:
    bool holds(std::string_view part) const { return m_text.find(part) != std::string_view::npos; }

    /// The text is long where rows are. A delimiter that cuts its start into many rows, which make
    /// no table, need not go through all of it.
    bool failsAtAGlance(char delimiter) const
    {
        if (m_text.size() <= 2 * glanceBytes)
            return false;
        const std::string_view start = m_text.substr(0, m_text.rfind(m_lineEnd, glanceBytes) + 1);
        const Trial trial =
            DialectChooser(start, m_lineEnd, false, m_options).withBestQuoting(delimiter);
        return trial.table.rows.size() > rowsWeighed && !isConvincing(trial);
    }

    Trial attempt(char delimiter, CellStyle style) const
    {
        auto sample =
            std::make_unique<TextSample>(m_text, Dialect{delimiter, m_lineEnd, style}, m_endsFile);
        TableExtent table = findTable(*sample, m_options);
        return {std::move(sample), std::move(table)};
    }

    Trial withBestQuoting(char delimiter) const
    {
        CellStyle style{m_options.quote.value_or('"'), m_options.backslashEscapes.value_or(false)};
        Trial best = attempt(delimiter, style);
        if (!m_options.quote && holds("'") && quoteUse(best, '"').enclosing == 0) {
            const bool mayEscape = !m_options.backslashEscapes && holds("\\'");
            Trial single = attempt(delimiter, {'\'', style.backslashEscapes || mayEscape});
            const std::size_t quoted = quoteUse(single, '\'').enclosing;
            if (quoted > 0 && !single.sample->hasQuoteFault()
                && (faultsOf(single) < faultsOf(best) || single.table.titles < best.table.titles
                    || (faultsOf(single) == faultsOf(best)
                        && single.table.fitting >= best.table.fitting
                        && 2 * quoted > single.table.rows.size())))
                return single;
        }
        if (faultsOf(best) > 0 && !m_options.backslashEscapes && holds("\\")) {
            Trial escaped = attempt(delimiter, {style.quote, true});
            if (faultsOf(escaped) < faultsOf(best))
                best = std::move(escaped);
        }
        if (faultsOf(best) > 0 && !m_options.quote && holds("\"")) {
            // One quote that is never closed is damage. Many that enclose nothing are text.
            Trial plain = attempt(delimiter, {0, style.backslashEscapes});
            const QuoteUse use = quoteUse(plain, '"');
            if (faultsOf(plain) == 0 && use.loose > std::max<std::size_t>(use.enclosing, 2))
                best = std::move(plain);
        }
        return best;
    }

    /// Whether each line is one value, such as 1,5 or a date and time, below at most a name.
    static bool isOneColumnOfValues(const Trial &trial)
    {
        const TableExtent &table = trial.table;
        return !table.header && std::ranges::all_of(firstRows(table), [&](const Record *row) {
            const std::string_view line = trimmed(row->text());
            return table.lineAbove ? looksLikeValue(line) || isNullWord(line)
                                   : parseDate(line).has_value();
        });
    }

    static bool isConvincing(const Trial &trial)
    {
        const TableExtent &table = trial.table;
        if (!table.firstLine() || table.firstLine()->cells < 2 || isOneColumnOfValues(trial))
            return false;
        const double values = valueShare(trial);
        if (trial.sample->dialect().delimiter == blanks) {
            if (table.lineAbove && table.lineAbove->cells == 1 && !table.header && values < 1)
                return false;
            return (values > 0.5 && table.coverage() > 0.5)
                   || (values > 0.2 && table.coverage() > 0.9)
                   || (table.columns >= 4 && table.fitting >= 10 && table.coverage() == 1);
        }
        if (table.titles == 0)
            return table.coverage() >= 0.5 || !table.firstLine()->raw(1).starts_with(' ');
        const std::size_t lines = table.fitting + (table.header != nullptr);
        return table.coverage() >= 0.5 && lines >= 2
               && (lines > table.titles || !table.lineAbove || values > 0);
    }

    static double scoreOf(const Trial &trial)
    {
        const TableExtent &table = trial.table;
        const bool startsBadly =
            table.titles > 0 || (!table.rows.empty() && !table.rows[0]->fits(table.columns));
        return table.coverage() + 0.25 * valueShare(trial) - (startsBadly ? 0.2 : 0)
               - (trial.sample->hasQuoteFault() ? 0.2 : 0)
               - (trial.sample->dialect().delimiter == blanks ? 0.1 : 0);
    }

    static bool beats(const Trial &trial, const Trial &best)
    {
        // Tabs that are doubled to line columns up are runs of blanks.
        if (trial.sample->dialect().delimiter == blanks && best.sample->dialect().delimiter == '\t'
            && trial.table.columns == best.table.columns)
            return faultsOf(trial) == 0 && faultsOf(best) > 0;
        return scoreOf(trial) > scoreOf(best);
    }

    std::string_view m_text;
    char m_lineEnd;
    bool m_endsFile;
    const ReadOptions &m_options;
};

} // namespace

Trial chooseDialect(std::string_view text, char lineEnd, bool endsFile, const ReadOptions &options)
{
    return DialectChooser(text, lineEnd, endsFile, options).choose();
}

Quoted quotedCells(const Trial &trial)
{
    const Dialect &dialect = trial.sample->dialect();
    bool anyBare = false;
    bool quotedValue = false;
    bool quotedWord = false;
    for (const Record *row : trial.table.rows) {
        for (std::size_t cell = 0;
             dialect.quotesFreely && row->fits(trial.table.columns) && cell < trial.table.columns;
             ++cell) {
            const std::string_view text = trial.sample->cell(*row, cell);
            if (trimmed(row->raw(cell)).starts_with(dialect.style.quote)) {
                quotedValue = quotedValue || (!anyBare && looksLikeValue(text));
                quotedWord = quotedWord || (!text.empty() && std::ranges::all_of(text, isLetter));
            } else if (isNullWord(text) || isDigit(text.back()) || looksLikeValue(text)) {
                anyBare = true;
            } else {
                return Quoted::AsNeeded;
            }
        }
    }
    return quotedValue && !anyBare ? Quoted::All : quotedWord ? Quoted::Texts : Quoted::AsNeeded;
}

bool isPadded(const Trial &trial)
{
    if (trial.sample->dialect().delimiter == blanks)
        return true;
    const auto hasPadding = [](const Record *record, std::size_t cell) {
        const std::string_view raw =
            cell < record->cells ? withoutReturns(record->raw(cell)) : std::string_view();
        return trimmed(raw).size() != raw.size();
    };
    const auto rows = firstRows(trial.table);
    for (std::size_t cell = 0; cell < std::min(trial.table.columns, columnsWeighed); ++cell) {
        const auto padded = std::size_t(
            std::ranges::count_if(rows, [&](const Record *row) { return hasPadding(row, cell); }));
        if (2 * padded > rows.size())
            return true;
    }
    return false;
}

} // namespace riffle::csv

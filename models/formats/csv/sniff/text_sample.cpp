#include "formats/csv/sniff/text_sample.h"

#include "formats/values/words.h"

namespace riffle::csv {

namespace {

/// Whether a plain word or number stands in quotes among the first cells. In a single column ""
/// is how a row is kept from being empty, and between blanks it is how a cell is.
bool quotesFreely(std::string_view text, const Tokens &tokens, const Dialect &dialect)
{
    constexpr std::size_t cellsJudged = 1000;
    const CellRun cells{text.data(), tokens.bounds.data(), 1, tokens.bounds.size() - 1};
    if (cells.rows == tokens.records || dialect.delimiter == blanks)
        return false;
    const auto isPlain = [&](char c) {
        return c != dialect.delimiter
               && (isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '-');
    };
    for (std::size_t index = 0; index < std::min(cells.rows, cellsJudged); ++index) {
        const std::string_view cell = trimmed(cells.raw(index));
        if (cell.size() > 2 && cell.front() == dialect.style.quote
            && cell.back() == dialect.style.quote
            && std::all_of(cell.begin() + 1, cell.end() - 1, isPlain))
            return true;
    }
    return false;
}

} // namespace

TextSample::TextSample(std::string_view text, const Dialect &dialect, bool endsFile)
    : m_text(text)
    , m_dialect(dialect)
    , m_endsFile(endsFile)
{
    tokenize(text, dialect, m_tokens);
    m_dialect.quotesFreely = quotesFreely(text, m_tokens, dialect);
    listRecords(text, m_tokens, m_dialect, m_records);
}

std::size_t TextSample::offsetAfter(const Record &record) const
{
    return m_text.find(m_dialect.lineEnd, record.bounds[record.cells]) + 1;
}

} // namespace riffle::csv

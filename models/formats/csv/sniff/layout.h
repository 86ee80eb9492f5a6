#pragma once

#include "formats/csv/tokenizer.h"
#include "formats/read_options.h"
#include "formats/text/text_blocks.h"
#include "formats/values/words.h"

namespace riffle::csv {

constexpr std::size_t mostColumns = 200'000;

/// How a file of delimited text is laid out.
struct Layout
{
    Dialect dialect{};
    bool crlf = false;
    std::size_t columns = 0;
    std::uint64_t linesAbove = 0; ///< Before the header or, without one, the first row.
    bool header = false;
    bool shortHeader = false; ///< It leaves the first column unnamed.
    std::string units{};      ///< A line of units between it and the first row.
    bool ruled = false;       ///< A line of dashes stands above the first row.
    QStringList names{};      ///< The header's, as they stand.
    std::string headerLine{}; ///< Empty unless it has one cell for each column.
    TextPosition firstRow{};
    std::size_t sampledRows = 0;

    /// Whether a row that equals the header is surely another header: it holds several names, and
    /// they are no numbers.
    bool isHeaderUnmistakable() const
    {
        return columns > 1 && std::ranges::any_of(headerLine, isLetter);
    }
    /// Whether both split the rows alike.
    bool readsLike(const Layout &other) const
    {
        return dialect == other.dialect && columns == other.columns;
    }
};

/// Whole lines from the start of a file, with the margins of a TextBlock.
class Head
{
public:
    /// Cuts the text after its last line end, unless it ends the file.
    Head(std::string_view text, bool endsFile);

    std::string_view text() const { return asText(m_bytes).substr(textMargin); }
    bool endsFile() const { return m_endsFile; }
    char lineEnd() const { return m_lineEnd; }

private:
    Bytes m_bytes;
    bool m_endsFile;
    char m_lineEnd = '\n';
};

/// Detects whatever the options leave open. A text with no table in it has no columns.
Layout sniffLayout(const Head &head, const ReadOptions &options);

} // namespace riffle::csv

#pragma once

#include "formats/arff/header.h"
#include "formats/arff/known_words.h"
#include "formats/arff/tokens.h"
#include "formats/csv/tokenizer.h"
#include "formats/declared/line_parser.h"

namespace riffle::arff {

/// Parses the lines after @data. Most blocks are plain comma-separated values, which the vector
/// tokenizer splits. Any other block is first rewritten in that form, a word at a time.
class RowParser final : public LineParser
{
public:
    RowParser(const Header &header, std::shared_ptr<const Schema> schema);

    void parse(std::string_view text) override;
    const Column &values(std::size_t column) const override { return m_columns[column]; }
    bool spell(std::size_t column, Column &out) const override;

private:
    bool splitPlain(std::string_view text);
    void rewrite(std::string_view text);
    void rewriteRow(Words &words, const char *line);
    void rewriteDense(Words &words, const char *line);
    void rewriteSparse(Words &words);
    void addCell(std::string_view word);
    void addOmitted(std::size_t until);

    CellRun cellsOf(std::size_t column) const;
    bool convertColumns();
    void convertNumbers(std::size_t column, Column &out);
    void convertRareNumber(std::size_t column, std::size_t row, Column &out);
    void convertWords(std::size_t column, Column &out);
    bool convertWord(std::size_t column, std::size_t row, Column &out);
    bool storeWord(const Attribute &attribute, std::string_view word, std::size_t row, Column &out);
    void complain(std::size_t column, std::size_t row, const QString &cause);

    const Header &m_header;
    const std::shared_ptr<const Schema> m_schema;
    const bool m_hasWords; ///< Without them, quotes are too rare to look for.
    std::vector<Column> m_columns;
    KnownWords m_knownWords;

    csv::Tokens m_tokens;
    const char *m_text = nullptr; ///< What the tokens' bounds count from.
    bool m_rewritten = false;     ///< An empty cell is then one that a sparse row omits.
    bool m_allUtf8 = true;
    bool m_misfit = false;
    Bytes m_rewriting;
    std::size_t m_rowCells = 0;
};

} // namespace riffle::arff

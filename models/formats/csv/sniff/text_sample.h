#pragma once

#include "formats/csv/record.h"

namespace riffle::csv {

/// The start of a file, split into records by one dialect that is on trial.
class TextSample
{
public:
    /// The text ends with a line end and has the margins of a TextBlock.
    TextSample(std::string_view text, const Dialect &dialect, bool endsFile);
    TextSample(const TextSample &) = delete;

    const Dialect &dialect() const { return m_dialect; }
    bool endsFile() const { return m_endsFile; }
    /// Empty ones too.
    const std::vector<Record> &records() const { return m_records; }
    std::string_view cell(const Record &record, std::size_t index) const
    {
        return record.cell(index, m_dialect.style);
    }
    bool hasQuoteFault() const
    {
        return m_tokens.misplacedQuote || (m_tokens.openQuote && m_endsFile);
    }
    /// Where the text goes on after a record.
    std::size_t offsetAfter(const Record &record) const;

private:
    std::string_view m_text;
    Dialect m_dialect;
    bool m_endsFile;
    Tokens m_tokens;
    std::vector<Record> m_records;
};

} // namespace riffle::csv

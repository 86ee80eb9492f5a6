#pragma once

#include "formats/csv/sniff/text_sample.h"

namespace riffle::csv {

using Lines = std::span<const Record *const>;

/// Tells names from data by what the rows further down hold.
class HeaderJudge
{
public:
    /// `lines` are the records from the table's likely start on, without the empty ones.
    HeaderJudge(const TextSample &sample, Lines lines, std::size_t columns);

    /// Whether some column holds numbers, dates or the like.
    bool hasValueColumns() const { return !m_valueColumns.empty(); }
    /// Whether the record has a word above each column of values.
    bool namesValueColumns(const Record &record) const;
    /// Whether it has such words, and in the other columns at most a dash or something in brackets.
    bool isUnits(const Record &record) const;
    /// Whether it has a value in each of those columns.
    bool holdsOnlyValues(const Record &record) const;
    /// Whether the first of the lines names the columns of the others.
    bool startsWithHeader(Lines lines) const;

private:
    bool recursBelow(Lines lines, std::size_t column) const;
    bool hasNumberedColumns(Lines lines, bool besideNames) const;
    bool hasNamesOfText(Lines lines) const;

    const TextSample &m_sample;
    std::size_t m_columns;
    std::vector<std::size_t> m_valueColumns;
};

} // namespace riffle::csv

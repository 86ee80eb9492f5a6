#pragma once

#include "formats/csv/sniff/text_sample.h"
#include "formats/read_options.h"

namespace riffle::csv {

/// Where the table lies in a sample, and how well the sample's dialect explains it.
struct TableExtent
{
    std::size_t columns = 0;
    const Record *header = nullptr; ///< It may be one cell short, or start with a comment mark.
    const Record *units = nullptr;  ///< A line of units below the header.
    const Record *rule = nullptr;   ///< A line of dashes below those.
    /// From the first row on, misfits included, but no empty rows, comments or footer.
    std::vector<const Record *> rows{};
    std::size_t fitting = 0;           ///< How many of those have the table's width.
    std::size_t titles = 0;            ///< Lines above the table that are not comments or empty.
    const Record *lineAbove = nullptr; ///< The title that directly precedes the table.

    const Record *firstLine() const { return header || rows.empty() ? header : rows.front(); }
    /// The share of the table's lines that fit.
    double coverage() const;
};

/// Honours the options' `header`, and looks for no titles when `skip` is set.
TableExtent findTable(const TextSample &sample, const ReadOptions &options);

} // namespace riffle::csv

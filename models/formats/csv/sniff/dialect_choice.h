#pragma once

#include "formats/csv/sniff/table_extent.h"

#include <memory>

namespace riffle::csv {

/// A dialect, and the table that it finds in the sample.
struct Trial
{
    std::unique_ptr<TextSample> sample;
    TableExtent table;
};

/// Tries the usual delimiters and kinds of quoting, as far as the options leave them open, and
/// returns the trial that explains the text best. With no convincing delimiter there is one column.
Trial chooseDialect(std::string_view text, char lineEnd, bool endsFile, const ReadOptions &options);

/// Whether the table's text cells are padded with blanks as a rule, which makes them no part of it.
bool isPadded(const Trial &trial);

/// As far as the rows show.
Quoted quotedCells(const Trial &trial);

} // namespace riffle::csv

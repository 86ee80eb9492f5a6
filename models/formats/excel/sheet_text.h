#pragma once

#include "formats/excel/workbook.h"
#include "storage/inputs/origin.h"

#include <set>

namespace riffle::excel {

/// A sheet as comma-separated text, and what there is to say about its cells.
struct SheetText
{
    std::shared_ptr<Input> input;
    QList<Note> notes{};
    /// The columns that have so few cells that all may be titles and footnotes, by their places in
    /// the text.
    std::map<std::size_t, std::uint32_t> sparseColumns{};
};

/// The workbook has loaded its texts and styles.
SheetText textOfSheet(Workbook &workbook, std::size_t sheet,
                      const std::set<std::uint32_t> &columnsLeftOut, Origin origin);

} // namespace riffle::excel

#pragma once

#include "formats/excel/workbook.h"
#include "storage/inputs/origin.h"

namespace riffle::excel {

/// A sheet as comma-separated text on disk, a line for each of its rows, without the columns that
/// hold nothing.
struct SheetText
{
    std::shared_ptr<Input> input;
    QList<Note> notes;
};

SheetText textOfSheet(Workbook &workbook, std::size_t sheet, Origin origin);

} // namespace riffle::excel

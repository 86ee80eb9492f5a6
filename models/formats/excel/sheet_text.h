#pragma once

#include "formats/excel/workbook.h"
#include "storage/inputs/origin.h"

namespace riffle::excel {

/// A sheet as comma-separated text, and what there is to say about its cells.
struct SheetText
{
    std::shared_ptr<Input> input;
    QList<Note> notes;
};

SheetText textOfSheet(Workbook &workbook, std::size_t sheet, Origin origin);

} // namespace riffle::excel

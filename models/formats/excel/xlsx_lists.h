#pragma once

#include "formats/excel/workbook.h"
#include "storage/input.h"

namespace riffle::excel {

/// 0 for anything but a number.
std::uint32_t indexIn(std::string_view text);

// The two long parts of an .xlsx file, each read on all workers.

void readSharedTexts(Input &part, SharedTexts &texts, Job &job);
void readSheetCells(Input &part, const Workbook::TakeCell &take, Job &job);

} // namespace riffle::excel

#pragma once

#include "formats/excel/workbook.h"
#include "storage/input.h"

namespace riffle::excel {

bool isXls(std::string_view head, const QString &fileName);
/// Reads BIFF8 itself, because FreeXL passes over every cell that holds a formula.
std::unique_ptr<Workbook> openXls(const std::shared_ptr<Input> &input, Job &job);

} // namespace riffle::excel

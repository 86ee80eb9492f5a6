#pragma once

#include "formats/excel/workbook.h"
#include "storage/input.h"

namespace riffle::excel {

bool isXlsx(std::string_view head, const QString &fileName);
std::unique_ptr<Workbook> openXlsx(const std::shared_ptr<Input> &input, Job &job);

} // namespace riffle::excel

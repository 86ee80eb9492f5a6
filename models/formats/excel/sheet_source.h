#pragma once

#include "core/source.h"
#include "formats/excel/workbook.h"
#include "formats/read_options.h"
#include "storage/input.h"

namespace riffle::excel {

/// Reads all of the sheet that `options.member` names. Its cells then go through the reader of
/// delimited text, which finds titles, header, missing marks and types as it does in any table.
std::shared_ptr<Source> openSheet(Workbook &workbook, const std::shared_ptr<Input> &file,
                                  const QString &format, const ReadOptions &options, Job &job);

} // namespace riffle::excel

#include "formats/excel/excel_format.h"

#include "core/wording.h"
#include "formats/excel/sheet_source.h"
#include "formats/excel/xls_workbook.h"
#include "formats/excel/xlsx_workbook.h"

namespace riffle {

namespace {

using OpenWorkbook = std::unique_ptr<excel::Workbook> (*)(const std::shared_ptr<Input> &, Job &);

Format workbookFormat(Format format, OpenWorkbook open)
{
    format.followable = false;
    format.members = [open](const std::shared_ptr<Input> &input, Job &job) {
        return open(input, job)->tableNames();
    };
    format.open = [open, name = format.name](const std::shared_ptr<Input> &input,
                                             const ReadOptions &options, Job &job) {
        return excel::openSheet(*open(input, job), input, name, options, job);
    };
    return format;
}

} // namespace

Format xlsxFormat()
{
    return workbookFormat({.name = "xlsx",
                           .title = tr("Excel workbook"),
                           .endings = {"xlsx", "xlsm"},
                           .recognises = excel::isXlsx},
                          excel::openXlsx);
}

Format xlsFormat()
{
    return workbookFormat({.name = "xls",
                           .title = tr("Excel 97–2003 workbook"),
                           .endings = {"xls"},
                           .recognises = excel::isXls},
                          excel::openXls);
}

} // namespace riffle

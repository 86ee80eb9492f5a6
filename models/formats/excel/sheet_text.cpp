#include "formats/excel/sheet_text.h"

#include "core/wording.h"
#include "formats/excel/cell_log.h"
#include "formats/values/words.h"

namespace riffle::excel {

namespace {

/// "AB12"
QString nameOf(const Cell &cell)
{
    QString name = QString::number(cell.row + 1);
    for (std::uint32_t rest = cell.column + 1; rest > 0; rest = (rest - 1) / 26)
        name.prepend(QChar(u'A' + (rest - 1) % 26));
    return name;
}

/// Cells of one kind that have no value to give.
struct Gaps
{
    std::uint64_t count = 0;
    QString first;

    void add(const Cell &cell)
    {
        if (count++ == 0)
            first = nameOf(cell);
    }
    void tell(const QString &text, QList<Note> &notes) const
    {
        if (count > 0)
            notes.append({text.arg(counted(count, tr("cell"), tr("cells")), first)});
    }
};

} // namespace

SheetText textOfSheet(Workbook &workbook, std::size_t sheet,
                      const std::set<std::uint32_t> &columnsLeftOut, Origin origin)
{
    const Place place{.file = origin.displayName};
    auto log = std::make_unique<CellLog>();
    Gaps errors;
    Gaps uncalculated;
    workbook.readCells(sheet, [&](const Cell &cell) {
        if (columnsLeftOut.contains(cell.column))
            return true;
        const bool isError = cell.kind == Cell::Kind::Error;
        const bool isGap = isError || cell.kind == Cell::Kind::Uncalculated;
        if (isGap)
            (isError ? errors : uncalculated).add(cell);
        const std::string_view text = workbook.textOf(cell);
        if ((isGap || !trimmed(text).empty()) && !log->add(cell, text)) {
            throw Error(place, tr("Cell %1 is stored out of order.").arg(nameOf(cell)),
                        tr("Open the workbook in a spreadsheet program and save it anew."));
        }
        return true;
    });
    if (log->isEmpty())
        throw Error(place, tr("The sheet is empty."));
    if (log->isScattered()) {
        throw Error(place, tr("The sheet's cells are too scattered to be a table."),
                    tr("Copy the table to a sheet of its own."));
    }

    SheetText text{.input = {}, .sparseColumns = log->sparseColumns()};
    text.input = CellLog::asText(std::move(log), std::move(origin));
    errors.tell(tr("Errors such as #N/A count as missing: %1, from %2 on."), text.notes);
    uncalculated.tell(tr("Formulas that were saved without their results count as missing: %1, "
                         "from %2 on. Saving the workbook in a spreadsheet program fills them in."),
                      text.notes);
    return text;
}

} // namespace riffle::excel

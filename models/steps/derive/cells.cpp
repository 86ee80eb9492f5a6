#include "steps/derive/cells.h"

#include "core/error.h"
#include "core/wording.h"
#include "formats/values/parse_column.h"
#include "steps/derive/kernels.h"

#include <numeric>

namespace riffle {

namespace {

Column &heldBy(Column &scratch, const Column &cells)
{
    if (&cells != &scratch) {
        scratch.reset(cells.type);
        scratch.append(cells, 0, cells.size());
    }
    return scratch;
}

template<typename Cell>
void gatherCells(const Buffer<Cell> &from, std::span<const std::uint32_t> rows, Buffer<Cell> &out)
{
    Cell *next = out.data();
    const Cell *cells = from.data();
    for (const std::uint32_t row : rows)
        *next++ = cells[row];
}

} // namespace

Column &editableValues(const Batch &batch, std::size_t column, Column &scratch)
{
    return heldBy(scratch, batch.values(column, scratch));
}

Column &editableTexts(const Batch &batch, std::size_t column, Column &scratch)
{
    return heldBy(scratch, batch.texts(column, scratch));
}

Column &editableReals(const Batch &batch, std::size_t column, Column &scratch)
{
    Column &cells = editableValues(batch, column, scratch);
    if (cells.type == Type::Real)
        return cells;
    cells.type = Type::Real;
    cells.reals.resize(cells.size());
    toReals(cells.integers.data(), cells.missing.data(), cells.size(), cells.reals.data());
    cells.integers.clear();
    return cells;
}

std::vector<std::size_t> chosenOrAll(std::vector<std::size_t> chosen, const Schema &schema)
{
    if (chosen.empty()) {
        chosen.resize(schema.size());
        std::iota(chosen.begin(), chosen.end(), 0);
    }
    return chosen;
}

void gatherRows(const Column &from, std::span<const std::uint32_t> rows, Column &out)
{
    if (from.type == Type::Tensor) {
        from.isSparse() ? out.resetSparse() : out.reset(from.type);
        for (const std::uint32_t row : rows)
            out.append(from, row, 1);
        return;
    }
    out.reset(from.type, rows.size());
    gatherCells(from.missing, rows, out.missing);
    if (isTextual(from.type))
        gatherCells(from.texts, rows, out.texts);
    else if (from.type == Type::Real)
        gatherCells(from.reals, rows, out.reals);
    else
        gatherCells(from.integers, rows, out.integers);
}

bool storeCell(std::string_view text, Column &column, std::size_t row)
{
    if (!isTextual(column.type))
        return parseCell(text, {.type = column.type, .chosen = true}, column, row);
    column.texts[row] = column.arena.copy(text);
    column.missing[row] = 0;
    return true;
}

Column cellFor(const Field &field, const QString &text)
{
    Column cell;
    cell.reset(field.type, 1);
    if (!storeCell(text.toStdString(), cell, 0)) {
        throw Error::wrongCall(tr("“%1” does not fit column “%2”, whose type is %3.")
                                   .arg(text, field.name, typeName(field.type)),
                               tr("Write numbers as 1234.5 and dates as 2024-03-09, or change the "
                                  "column's type first."));
    }
    return cell;
}

} // namespace riffle

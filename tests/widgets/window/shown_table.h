#pragma once

#include "widgets/driver.h"
#include "widgets/table/table_view.h"

namespace riffle::test {

/// A row of the table in sight, its cells joined by commas; cells not yet fetched are empty.
inline QString shownRow(QWidget &window, std::uint64_t row)
{
    const TableModel &model = find<TableView>(window).table();
    QStringList cells;
    for (int column = 0; column < model.columnCount(); ++column)
        cells << model.index(int(row - model.windowStart()), column).data().toString();
    return cells.join(u',');
}

/// "id,twice" and rows of numbers from 0.
inline QByteArray numberedRows(int rows)
{
    QByteArray text = "id,twice\n";
    for (int row = 0; row < rows; ++row)
        text += QByteArray::number(row) + ',' + QByteArray::number(2 * row) + '\n';
    return text;
}

} // namespace riffle::test

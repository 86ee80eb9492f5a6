#pragma once

#include "workspace/table/cell_copy.h"
#include "workspace/table/cell_search.h"
#include "workspace/table/table_model.h"

#include <QTableView>

namespace riffle {

class ColumnHeader;

/// Scrolls through any number of rows by moving its model's window. Rows count from 0 in the
/// whole table here.
class TableView : public QTableView
{
    Q_OBJECT

public:
    explicit TableView(const Dataset &dataset, QWidget *parent = nullptr);

    TableModel &table() const { return *m_model; }
    ColumnHeader &header() const { return *m_header; }
    /// Spans the whole table, unlike verticalScrollBar(). It is the caller's to lay out.
    QScrollBar &rowBar() const { return *m_rowBar; }

    std::uint64_t topRow() const;
    /// The current cell while its row is in sight, else the top row's first.
    CellPlace place() const;
    std::optional<CellBlock> selectedBlock() const;

    /// Makes the cell current and brings it into sight.
    void showCell(CellPlace cell, ScrollHint hint = PositionAtCenter);

    /// Does nothing: Qt would ask for each of the window's rows in turn.
    void keyboardSearch(const QString &) override { }

signals:
    void placeChanged();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void updateGeometries() override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    int sizeHintForColumn(int column) const override;

private:
    std::uint64_t rowsInSight() const;
    std::uint64_t lastTopRow() const;
    void scrollToRow(std::uint64_t top);
    void shiftSelection(std::int64_t rows);
    void followRowBar(int value);
    void updateRowBar();
    void followRowCount();
    bool cutsNumbers(int column) const;
    void fitColumnsInSight();

    const Dataset &m_dataset;
    TableModel *m_model;
    ColumnHeader *m_header;
    QScrollBar *m_rowBar;
    bool m_scrolling = false;
    bool m_atEnd = false;
    int m_sidewaysPosition = 0; ///< Outlives a reopening, unlike the scroll bar's.
    std::vector<int> m_fitted;  ///< The width that each column was given, or 0.
};

} // namespace riffle

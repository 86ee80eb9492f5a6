#pragma once

#include "widgets/table/table_view.h"

class QLabel;
class QLineEdit;
class QSpinBox;
class QToolButton;

namespace riffle {

/// Steps through a table by chunks of a chosen size, and goes to a row by its number.
class ChunkBar : public QWidget
{
    Q_OBJECT

public:
    ChunkBar(const Dataset &dataset, TableView &view, QWidget *parent = nullptr);

    /// A row that the scan has not reached is shown when it has.
    void goTo(CellPlace cell, QAbstractItemView::ScrollHint hint);
    void askForRow();

private:
    std::uint64_t chunkRows() const;
    void step(int chunks);
    void goToTypedRow();
    void refresh();

    const Dataset &m_dataset;
    TableView &m_view;
    QToolButton *m_previous;
    QLabel *m_chunk;
    QToolButton *m_next;
    QSpinBox *m_size;
    QLineEdit *m_row;
    QLabel *m_hint;
    std::optional<CellPlace> m_awaited;
};

} // namespace riffle

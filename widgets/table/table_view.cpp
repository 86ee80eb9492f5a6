#include "widgets/table/table_view.h"

#include "core/wording.h"
#include "widgets/parts/theme.h"
#include "widgets/table/column_header.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <cmath>

namespace riffle {

namespace {

constexpr int cellPadding = 8;
constexpr int widestFittedColumn = 420;
constexpr int rowsFitted = 60;
/// A longer table is scaled to this many steps of the scroll bar.
constexpr std::uint64_t mostScrollSteps = 1'000'000'000;

class CellDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        painter->save();
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, theme::tint(theme::accent(), 0.18));
        if (option.state & QStyle::State_HasFocus) {
            painter->setPen(theme::accent());
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        const QVariant text = index.data();
        const bool present = text.isValid() && !index.data(TableModel::MissingRole).toBool();
        QFont font = option.font;
        font.setItalic(!present);
        painter->setFont(font);
        painter->setPen(theme::tint(option.palette.color(QPalette::Text), present ? 1 : 0.45));
        const QRect room = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
        painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                          text.isValid() ? option.fontMetrics.elidedText(
                              text.toString(), Qt::ElideRight, room.width())
                                         : QStringLiteral("…"));
        painter->restore();
    }
};

class RowHeader final : public QHeaderView
{
public:
    explicit RowHeader(QWidget *parent)
        : QHeaderView(Qt::Vertical, parent)
    {
        setSectionsClickable(true);
        setSectionResizeMode(Fixed);
        setDefaultSectionSize(fontMetrics().height() + 8);
    }

    QSize sizeHint() const override { return {minimumWidth(), 0}; }

protected:
    void paintSection(QPainter *painter, const QRect &rect, int row) const override
    {
        painter->fillRect(rect, theme::tint(palette().color(QPalette::Text), 0.035));
        painter->fillRect(QRect(rect.topRight(), rect.bottomRight()), theme::rule());
        painter->setPen(row == currentIndex().row() ? theme::accent() : theme::mutedText());
        painter->drawText(rect.adjusted(0, 0, -cellPadding, 0), Qt::AlignRight | Qt::AlignVCenter,
                          model()->headerData(row, Qt::Vertical).toString());
    }
};

} // namespace

TableView::TableView(const Dataset &dataset, QWidget *parent)
    : QTableView(parent)
    , m_dataset(dataset)
    , m_model(new TableModel(dataset, this))
    , m_header(new ColumnHeader(dataset, this))
    , m_rowBar(new QScrollBar(Qt::Vertical, this))
{
    setAccessibleName(tr("Table"));
    setHorizontalHeader(m_header);
    setVerticalHeader(new RowHeader(this));
    setItemDelegate(new CellDelegate(this));
    setModel(m_model);
    setSelectionMode(ContiguousSelection);
    setVerticalScrollMode(ScrollPerItem);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setAlternatingRowColors(true);
    setShowGrid(false);
    m_rowBar->setAccessibleName(tr("Rows"));

    connect(m_rowBar, &QScrollBar::valueChanged, this, &TableView::followRowBar);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this] {
        if (!m_scrolling)
            scrollToRow(topRow());
    });
    connect(m_model, &TableModel::tableRowsChanged, this, &TableView::followRowCount);
    connect(m_model, &TableModel::dataChanged, this, &TableView::fitColumnsInSight);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &TableView::fitColumnsInSight,
            Qt::QueuedConnection);
    connect(this, &TableView::placeChanged, this, &TableView::fitColumnsInSight,
            Qt::QueuedConnection);
    connect(m_model, &TableModel::modelReset, this, [this] { m_fitted.clear(); });
    connect(m_model, &TableModel::modelAboutToBeReset, this, [this] {
        if (!m_fitted.empty())
            m_sidewaysPosition = horizontalScrollBar()->value();
    });
    followRowCount();
}

std::uint64_t TableView::topRow() const
{
    return m_model->windowStart() + std::uint64_t(verticalScrollBar()->value());
}

CellPlace TableView::place() const
{
    const QModelIndex current = currentIndex();
    const std::uint64_t row = m_model->windowStart() + std::uint64_t(current.row());
    if (current.isValid() && row >= topRow() && row <= topRow() + rowsInSight())
        return {row, std::size_t(current.column())};
    return {topRow(), 0};
}

std::optional<CellBlock> TableView::selectedBlock() const
{
    QRect all;
    for (const QItemSelectionRange &range : selectionModel()->selection())
        all |= QRect(range.left(), range.top(), range.width(), range.height());
    if (all.isEmpty())
        return std::nullopt;
    const std::uint64_t first = m_model->windowStart() + std::uint64_t(all.top());
    return CellBlock{first, first + std::uint64_t(all.height()), std::size_t(all.left()),
                     std::size_t(all.right()) + 1};
}

void TableView::showCell(CellPlace cell, ScrollHint hint)
{
    if (m_model->tableRows() == 0)
        return;
    const std::uint64_t row = std::min(cell.row, m_model->tableRows() - 1);
    executeDelayedItemsLayout();
    scrollToRow(row - std::min(row, hint == PositionAtTop ? 0 : rowsInSight() / 2));
    selectionModel()->setCurrentIndex(
        m_model->index(int(row - m_model->windowStart()), int(cell.column)),
        QItemSelectionModel::ClearAndSelect);
    scrollTo(currentIndex());
}

void TableView::keyPressEvent(QKeyEvent *event)
{
    const auto column = std::size_t(std::max(currentIndex().column(), 0));
    if (event->matches(QKeySequence::MoveToStartOfDocument))
        showCell({0, column});
    else if (event->matches(QKeySequence::MoveToEndOfDocument))
        showCell({UINT64_MAX, column});
    else if (!currentIndex().isValid() && event->key() >= Qt::Key_Home
             && event->key() <= Qt::Key_PageDown)
        showCell(place(), PositionAtTop);
    else
        QTableView::keyPressEvent(event);
}

void TableView::paintEvent(QPaintEvent *event)
{
    QTableView::paintEvent(event);
    if (m_model->tableRows() > 0)
        return;
    const ScanState state = m_dataset.state();
    QPainter painter(viewport());
    painter.setPen(theme::mutedText());
    painter.drawText(viewport()->rect(), Qt::AlignCenter,
                     state == ScanState::Opening || state == ScanState::Scanning
                         ? (m_dataset.isLive() ? tr("Waiting for rows…") : tr("Opening…"))
                         : tr("There are no rows to show."));
}

void TableView::updateGeometries()
{
    QTableView::updateGeometries();
    updateRowBar();
}

void TableView::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    verticalHeader()->viewport()->update();
    emit placeChanged();
}

int TableView::sizeHintForColumn(int column) const
{
    const int top = verticalScrollBar()->value();
    int width = 0;
    for (int row = top; row < std::min(top + rowsFitted, m_model->rowCount()); ++row) {
        const QString text = m_model->index(row, column).data().toString();
        width = std::max(width, fontMetrics().horizontalAdvance(text));
    }
    return std::min(std::max(width + 2 * cellPadding + 4, m_header->widthFor(column)),
                    widestFittedColumn);
}

std::uint64_t TableView::rowsInSight() const
{
    return std::uint64_t(
        std::max(1, viewport()->height() / verticalHeader()->defaultSectionSize()));
}

std::uint64_t TableView::lastTopRow() const
{
    return m_model->tableRows() - std::min(m_model->tableRows(), rowsInSight());
}

void TableView::scrollToRow(std::uint64_t top)
{
    constexpr std::uint64_t margin = 1000;
    top = std::min(top, lastTopRow());
    {
        const QScopedValueRollback scrolling(m_scrolling, true);
        const std::uint64_t start = m_model->windowStart();
        if (top < start + margin || top + margin > start + TableModel::windowRows) {
            m_model->centreWindowOn(top);
            shiftSelection(std::int64_t(start - m_model->windowStart()));
        }
        verticalScrollBar()->setValue(int(top - m_model->windowStart()));
    }
    m_atEnd = top > 0 && top == lastTopRow();
    updateRowBar();
    emit placeChanged();
}

void TableView::shiftSelection(std::int64_t rows)
{
    if (rows == 0)
        return;
    const auto shifted = [&](std::int64_t row) {
        return int(std::clamp<std::int64_t>(row + rows, -1, m_model->rowCount()));
    };
    QItemSelection selection;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        const int top = std::max(shifted(range.top()), 0);
        const int bottom = std::min(shifted(range.bottom()), m_model->rowCount() - 1);
        if (top <= bottom)
            selection.select(m_model->index(top, range.left()), //
                             m_model->index(bottom, range.right()));
    }
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(
        m_model->index(shifted(currentIndex().row()), currentIndex().column()),
        QItemSelectionModel::NoUpdate);
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    setAutoScroll(true);
}

void TableView::followRowBar(int value)
{
    if (m_scrolling)
        return;
    const double share = double(value) / std::max(m_rowBar->maximum(), 1);
    scrollToRow(std::uint64_t(std::llround(share * double(lastTopRow()))));
}

void TableView::updateRowBar()
{
    const QScopedValueRollback scrolling(m_scrolling, true);
    const std::uint64_t steps = std::min(lastTopRow(), mostScrollSteps);
    const double stepsARow = steps > 0 ? double(steps) / double(lastTopRow()) : 1;
    m_rowBar->setRange(0, int(steps));
    m_rowBar->setPageStep(std::max(1, int(double(rowsInSight()) * stepsARow)));
    m_rowBar->setValue(int(std::llround(double(topRow()) * stepsARow)));
}

void TableView::followRowCount()
{
    const QString widest = grouped(std::max<std::uint64_t>(m_model->tableRows(), 999));
    verticalHeader()->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * int(widest.size())
                                    + 2 * cellPadding);
    updateGeometries();
    if (m_atEnd && m_dataset.isLive())
        scrollToRow(lastTopRow());
    emit placeChanged();
}

bool TableView::cutsNumbers(int column) const
{
    const int top = verticalScrollBar()->value();
    if (!(m_model->index(top, column).data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight))
        return false;
    QString longest;
    for (int row = top; row < std::min(top + rowsFitted, m_model->rowCount()); ++row)
        longest = std::ranges::max(longest, m_model->index(row, column).data().toString(), {},
                                   &QString::size);
    return fontMetrics().horizontalAdvance(longest) + 2 * cellPadding > columnWidth(column);
}

void TableView::fitColumnsInSight()
{
    const int top = verticalScrollBar()->value();
    const bool first = m_fitted.empty();
    const int left = first ? m_sidewaysPosition : horizontalScrollBar()->value();
    int column = first ? 0 : std::max(columnAt(0), 0);
    for (; column < m_model->columnCount(); ++column) {
        if (m_header->sectionPosition(column) > left + 2 * std::max(viewport()->width(), 1000)
            || !m_model->index(top, column).data().isValid())
            break;
        m_fitted.resize(std::size_t(m_model->columnCount()));
        // A width that the user chose stays.
        int &fitted = m_fitted[std::size_t(column)];
        if (fitted == 0 || (fitted == columnWidth(column) && cutsNumbers(column))) {
            setColumnWidth(column, std::max(fitted, sizeHintForColumn(column)));
            fitted = columnWidth(column);
        }
    }
    if (first && !m_fitted.empty()) {
        updateGeometries();
        horizontalScrollBar()->setValue(left);
    }
}

} // namespace riffle

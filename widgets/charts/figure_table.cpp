#include "widgets/charts/figure_table.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace riffle {

namespace {

/// Only text, which takes a fraction of the time that the style's own cells do.
class FigureDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        if (option.state & QStyle::State_Selected) {
            const bool active = option.widget->hasFocus();
            painter->fillRect(option.rect, theme::tint(theme::accent(), active ? 0.28 : 0.18));
        }
        QString text = index.data().toString();
        const QRect room = option.rect.adjusted(4, 0, -4, 0);
        if (text.size() * option.fontMetrics.height() * 2 > room.width() * 3)
            text = option.fontMetrics.elidedText(text, Qt::ElideRight, room.width());
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                          text);
    }
};

} // namespace

class FigureTable::Model final : public QAbstractTableModel
{
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Whether the shape is new.
    bool replace(const QList<Heading> &headings, int rows, RowText rowText)
    {
        const bool reshaped = headings != m_headings || rows != m_rows;
        if (reshaped)
            beginResetModel();
        m_headings = headings;
        m_rows = rows;
        m_rowText = std::move(rowText);
        m_spelled.clear();
        if (reshaped)
            endResetModel();
        else if (rows > 0)
            emit dataChanged(index(0, 0), index(rows - 1, columnCount({}) - 1));
        return reshaped;
    }

    const QStringList &textOf(int row) const
    {
        constexpr qsizetype mostKept = 1000;
        if (!m_spelled.contains(row)) {
            if (m_spelled.size() == mostKept)
                m_spelled.clear();
            m_spelled.insert(row, m_rowText(row));
        }
        return m_spelled[row];
    }

    int rowCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_headings.size());
    }

    QVariant data(const QModelIndex &cell, int role) const override
    {
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(cell.column());
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        const QString text = textOf(cell.row()).value(cell.column());
        if (role == Qt::DisplayRole)
            return indentOf(cell.column()) + text;
        return text.isEmpty() ? text : plainToolTip(text);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || section >= m_headings.size())
            return {};
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(section);
        return role == Qt::DisplayRole ? indentOf(section) + m_headings[section].text : QVariant();
    }

private:
    /// Keeps text clear of the numbers that end just before it.
    QString indentOf(int column) const
    {
        const bool follows =
            column > 0 && m_headings[column - 1].isNumber && !m_headings[column].isNumber;
        return follows ? QString(QChar(0x2003)) : QString();
    }

    int alignmentOf(int column) const
    {
        return Qt::AlignVCenter | (m_headings[column].isNumber ? Qt::AlignRight : Qt::AlignLeft);
    }

    QList<Heading> m_headings;
    int m_rows = 0;
    RowText m_rowText;
    mutable QHash<int, QStringList> m_spelled;
};

FigureTable::FigureTable(const QString &name)
    : m_model(new Model(this))
{
    setModel(m_model);
    setItemDelegate(new FigureDelegate(this));
    setAccessibleName(name);
    setSelectionBehavior(SelectRows);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
}

void FigureTable::showRows(const QList<Heading> &headings, int rows, RowText rowText)
{
    m_reshaped |= m_model->replace(headings, rows, std::move(rowText));
    if (isVisible())
        fitColumns();
}

void FigureTable::showRows(const QList<Heading> &headings, const QList<QStringList> &rows)
{
    showRows(headings, int(rows.size()), [rows](int row) { return rows[row]; });
}

/// Columns only grow while their figures change, so that they do not jitter.
void FigureTable::fitColumns()
{
    const bool mayShrink = std::exchange(m_reshaped, false);
    constexpr int rowsMeasured = 20;
    constexpr int longestMeasured = 50;
    constexpr int widest = 220;
    constexpr int padding = 14;
    const QFontMetrics metrics = fontMetrics();
    const int first = std::max(0, rowAt(0));
    const int end = std::min(first + rowsMeasured, m_model->rowCount({}));
    const int columns = m_model->columnCount({});
    for (int column = 0; column < columns; ++column) {
        int wanted = 0;
        for (int row = first; row < end; ++row) {
            const QString text = m_model->textOf(row).value(column).left(longestMeasured);
            wanted = std::clamp(metrics.horizontalAdvance(text) + padding, wanted, widest);
        }
        setColumnWidth(column,
                       std::max({wanted, horizontalHeader()->sectionSizeHint(column),
                                 mayShrink || column == columns - 1 ? 0 : columnWidth(column)}));
    }
}

void FigureTable::showEvent(QShowEvent *event)
{
    QTableView::showEvent(event);
    fitColumns();
}

void FigureTable::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    if (current.isValid() && current.row() != previous.row())
        emit currentRowChanged(current.row());
}

void FigureTable::keyPressEvent(QKeyEvent *event)
{
    if (!event->matches(QKeySequence::Copy)) {
        QTableView::keyPressEvent(event);
        return;
    }
    QString text;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            text += m_model->textOf(row).join(u'\t') + u'\n';
    }
    QApplication::clipboard()->setText(text);
}

} // namespace riffle

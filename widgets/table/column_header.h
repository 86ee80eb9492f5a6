#pragma once

#include "workspace/dataset.h"

#include <QHeaderView>

namespace riffle {

/// Shows each column's name, type, missing share and histogram. A click or a drag on the bars asks
/// for a filter that keeps their rows.
class ColumnHeader : public QHeaderView
{
    Q_OBJECT

public:
    explicit ColumnHeader(const Dataset &dataset, QWidget *parent = nullptr);

    QSize sizeHint() const override;
    /// What the column's own lines need.
    int widthFor(int column) const;
    /// Where the column's bars are drawn, in the viewport.
    QRect barsArea(int column) const;

signals:
    void stepRequested(const riffle::Step &step);

protected:
    void paintSection(QPainter *painter, const QRect &rect, int column) const override;
    bool viewportEvent(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    /// Adjoining bars of one column: those under the mouse, or dragged over.
    struct Bars
    {
        int column;
        int anchor;
        int last;

        std::size_t begin() const { return std::size_t(std::min(anchor, last)); }
        std::size_t end() const { return std::size_t(std::max(anchor, last)) + 1; }
    };

    const ColumnSummary *summaryOf(int column) const;
    QString typeOf(int column) const;
    int barAt(int column, int x) const;
    std::optional<Bars> barsAt(QPoint point) const;
    void mark(std::optional<Bars> bars);
    void paintBars(QPainter &painter, int column) const;
    QString toolTipAt(QPoint point) const;

    const Dataset &m_dataset;
    std::optional<Bars> m_marked;
    bool m_dragging = false;
};

} // namespace riffle

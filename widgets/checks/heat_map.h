#pragma once

#include "checks/scan/correlations.h"

#include <QWidget>

namespace riffle {

/// Correlations as coloured squares, one of which can be chosen by a click.
class HeatMap : public QWidget
{
    Q_OBJECT

public:
    HeatMap();

    void showCorrelations(Correlations correlations);
    /// Outlines the square of two columns, if it has one.
    void markPair(const QString &across, const QString &down);
    QRectF squareAt(std::size_t across, std::size_t down) const;

    QSize minimumSizeHint() const override { return {220, 200}; }

signals:
    void pairChosen(const QString &across, const QString &down);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    QRectF grid() const;
    std::optional<QPoint> squareUnder(QPointF position) const;
    void paintNames(QPainter &painter) const;
    void paintTitle(QPainter &painter) const;

    Correlations m_correlations;
    QPoint m_marked{-1, -1};
    int m_nameWidth = 0;
};

} // namespace riffle

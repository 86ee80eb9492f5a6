#pragma once

#include "statistics/charts/chart_layout.h"
#include "workspace/background.h"

#include <QChartView>
#include <QTimer>

class QCategoryAxis;
class QToolButton;

namespace riffle {

/// Draws a Chart in the window's colours, tells the values under the pointer, and saves it.
class ChartView : public QChartView
{
    Q_OBJECT

public:
    explicit ChartView(QWidget *parent = nullptr);

    /// Cheap enough to call many times a second.
    void showChart(Chart chart);
    const Chart &shownChart() const { return m_shown; }
    /// Stands in the middle while the chart has nothing to show.
    void setPlaceholder(const QString &text);

    QSize sizeHint() const override { return {380, 260}; }
    QSize minimumSizeHint() const override { return {200, 170}; }

signals:
    /// Of a chart that is one series of bars.
    void barClicked(std::size_t bar);

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void drawForeground(QPainter *painter, const QRectF &exposed) override;

private:
    void applyTheme();
    void makeSeries();
    void placeTitle();
    void placeSeries();
    void fitChart();
    QPointF pixelOf(QPointF place) const;
    /// Null for points that are all far away.
    const Mark *markNear(const Series &series, QPointF pixel) const;
    QString describeMarksAt(QPointF pixel) const;
    QByteArray asPng();
    QByteArray asSvg();
    void save();

    Chart m_shown;
    std::optional<ChartLayout> m_layout;
    QString m_placeholder;
    QCategoryAxis *m_bottom;
    QCategoryAxis *m_left;
    QToolButton *m_save;
    Background m_saving;
    QTimer m_fitDue;
    bool m_painted = false;
    std::vector<QAbstractSeries *> m_series; ///< One for each of the chart's.
};

} // namespace riffle

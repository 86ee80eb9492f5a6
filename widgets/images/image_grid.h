#pragma once

#include "workspace/images/image_browser.h"
#include "workspace/images/image_selection.h"

#include <QAbstractScrollArea>
#include <QStaticText>

namespace riffle {

/// Thumbnails with captions. Positions and scrolling have 64 bits, which Qt's item views lack.
class ImageGrid : public QAbstractScrollArea
{
    Q_OBJECT

public:
    static constexpr int smallestSide = 28;
    static constexpr int largestSide = 224;

    explicit ImageGrid(ImageBrowser &browser);

    int side() const { return m_side; }
    void setSide(int side);
    void setColourMap(const ColourMap &map);

    const ImageSelection &selection() const { return m_selection; }
    std::optional<std::uint64_t> current() const { return m_current; }
    /// Makes the image current and brings it into sight. Shift and Control extend the selection.
    void pick(std::uint64_t position, Qt::KeyboardModifiers modifiers = {});

    Span inSight() const;
    /// In the viewport, for a position in sight.
    QRect cellOf(std::uint64_t position) const;

signals:
    void picked(quint64 position);
    void activated(quint64 position);
    void selectionChanged();
    void zoomRequested(int steps);

protected:
    void paintEvent(QPaintEvent *) override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    void scrollContentsBy(int, int) override;

private:
    QSize cellSize() const;
    std::int64_t lastTop() const;
    std::int64_t pixelsPerBarStep() const;
    std::optional<std::uint64_t> positionAt(QPoint point) const;
    void scrollTo(std::int64_t top);
    void reveal(std::uint64_t position);
    void layOut(std::uint64_t firstInSight);
    void startOver();
    void drawCell(QPainter &painter, std::uint64_t position);
    const QStaticText &captionOf(const Thumbnail &thumbnail);

    ImageBrowser &m_browser;
    ColourMap m_map = colourMapNamed(colourMapNames().front());
    int m_side = 2 * smallestSide;
    std::int64_t m_columns = 1;
    std::int64_t m_top = 0;        ///< Pixels above the viewport.
    std::int64_t m_revealedAt = 0; ///< m_top after the last reveal().
    bool m_movingBar = false;
    ImageSelection m_selection;
    std::optional<std::uint64_t> m_current;
    std::uint64_t m_anchor = 0;
    QHash<QString, QStaticText> m_captions;
};

} // namespace riffle

#pragma once

#include <QProxyStyle>

namespace riffle {

/// The system's style, with frames, scroll bars and progress bars in flat, opaque colours.
///
/// Qt hands each long translucent line or shape to a thread pool and waits for it. While a job
/// keeps all cores busy, these waits add up to pauses that show.
class FlatStyle final : public QProxyStyle
{
public:
    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override;
    void drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                     const QWidget *widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                            QPainter *painter, const QWidget *widget) const override;

    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *more) const override;

private:
    void drawVisibly(PrimitiveElement element, const QStyleOptionButton &box, QPainter *painter,
                     const QWidget *widget) const;
};

} // namespace riffle

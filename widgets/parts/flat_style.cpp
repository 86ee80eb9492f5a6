#include "widgets/parts/flat_style.h"

#include "widgets/parts/theme.h"

#include <QAbstractButton>
#include <QPainter>
#include <QStyleOption>
#include <QTime>

namespace riffle {

namespace {

QColor shadeOfText(const QStyleOption &option, double share)
{
    return theme::tint(option.palette.color(QPalette::Active, QPalette::Text), share);
}

void drawOutline(QPainter &painter, const QRect &rect, const QColor &colour)
{
    painter.save();
    painter.setPen(colour);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5));
    painter.restore();
}

void drawPill(QPainter &painter, const QRectF &rect, const QColor &colour)
{
    const double radius = std::min(rect.width(), rect.height()) / 2;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(rect, radius, radius);
    painter.restore();
}

/// Work of unknown length is a short stretch whose place follows the clock.
QRectF filledPart(const QStyleOptionProgressBar &bar)
{
    QRectF part = bar.rect;
    if (bar.maximum > bar.minimum) {
        part.setWidth(part.width() * std::max(0, bar.progress - bar.minimum)
                      / (bar.maximum - bar.minimum));
        return part;
    }
    constexpr int period = 2000;
    const double phase = double(QTime::currentTime().msecsSinceStartOfDay() % period) / period;
    part.setWidth(part.width() / 4);
    return part.translated(3 * part.width() * (1 - std::abs(2 * phase - 1)), 0);
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option,
                              QPainter *painter, const QWidget *widget) const
{
    const auto *box = qstyleoption_cast<const QStyleOptionButton *>(option);
    if (element == PE_PanelMenu)
        painter->fillRect(option->rect, shadeOfText(*option, 0.035));
    if (element == PE_Frame || element == PE_FrameTabWidget || element == PE_PanelMenu)
        drawOutline(*painter, option->rect, shadeOfText(*option, 0.22));
    else if ((element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton) && box
             && theme::isDark())
        drawVisibly(element, *box, painter, widget);
    else
        QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    if (element == CE_Header && qobject_cast<const QAbstractButton *>(widget)) // A table's corner.
        return painter->fillRect(option->rect, shadeOfText(*option, 0.035));
    const auto *bar = qstyleoption_cast<const QStyleOptionProgressBar *>(option);
    if (element != CE_ProgressBar || !bar)
        return QProxyStyle::drawControl(element, option, painter, widget);
    drawPill(*painter, bar->rect, shadeOfText(*bar, 0.18));
    drawPill(*painter, filledPart(*bar), theme::accent());
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option,
                                   QPainter *painter, const QWidget *widget) const
{
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);

    painter->fillRect(bar->rect, shadeOfText(*bar, 0.035));
    if (bar->minimum == bar->maximum)
        return;
    const bool active = bar->activeSubControls.testFlag(SC_ScrollBarSlider);
    drawPill(*painter,
             subControlRect(control, bar, SC_ScrollBarSlider, widget).adjusted(3, 3, -3, -3),
             shadeOfText(*bar, active ? 0.55 : 0.33));

    const bool across = bar->orientation == Qt::Horizontal;
    QStyleOption arrow = *option;
    arrow.rect = subControlRect(control, bar, SC_ScrollBarSubLine, widget);
    drawPrimitive(across ? PE_IndicatorArrowLeft : PE_IndicatorArrowUp, &arrow, painter, widget);
    arrow.rect = subControlRect(control, bar, SC_ScrollBarAddLine, widget);
    drawPrimitive(across ? PE_IndicatorArrowRight : PE_IndicatorArrowDown, &arrow, painter, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *more) const
{
    return hint == SH_Table_GridLineColor && option
               ? int(shadeOfText(*option, 0.22).rgba())
               : QProxyStyle::styleHint(hint, option, widget, more);
}

/// Qt outlines a box to tick in a shade darker than the window, which a dark scheme swallows.
void FlatStyle::drawVisibly(PrimitiveElement element, const QStyleOptionButton &box,
                            QPainter *painter, const QWidget *widget) const
{
    QStyleOptionButton outlined = box;
    outlined.palette.setColor(QPalette::Window,
                              shadeOfText(box, box.state & State_Enabled ? 0.85 : 0.4));
    QProxyStyle::drawPrimitive(element, &outlined, painter, widget);
}

} // namespace riffle

#include "statistics/charts/chart_layout.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "statistics/figure_text.h"

#include <QDate>

#include <cmath>

namespace riffle {

namespace {

using TickValues = std::vector<std::pair<double, QString>>;

constexpr double characterWidth = 7;
constexpr double lineHeight = 15;

template<typename Spell>
TickValues multiplesOf(double step, double low, double high, Spell spell)
{
    constexpr int mostTicks = 60;
    TickValues ticks;
    const double first = std::ceil(low / step - 1e-9);
    for (int i = 0; i < mostTicks && (first + i) * step <= high + step * 1e-9; ++i)
        ticks.push_back(spell((first + i) * step + 0.0));
    return ticks;
}

/// "250k" and "3M" where the ticks are far enough apart.
QString shortNumber(double value, double step)
{
    for (const auto &[unit, letter] : {std::pair(1e9, u'G'), {1e6, u'M'}, {1e3, u'k'}}) {
        if (std::abs(value) >= unit && std::abs(value) < 1e13 && step >= std::max(5e3, unit / 10))
            return figureText(value / unit) + letter;
    }
    return figureText(value, Type::Real, step);
}

/// At the starts of months or years, at least `months` apart. `day` is a day's length.
TickValues monthTicks(double day, double low, double high, double months)
{
    const QDate epoch(1970, 1, 1);
    const auto monthOf = [&](double value) {
        const QDate date = epoch.addDays(qint64(std::floor(value / day)));
        return 12 * date.year() + date.month() - 1;
    };
    const double step = months > 6   ? 12 * roundStep(std::max(1.0, months / 12))
                        : months > 3 ? 6
                                     : std::ceil(months);
    return multiplesOf(step, monthOf(low - day) + 1, monthOf(high), [&](double month) {
        const QDate date(int(month) / 12, int(month) % 12 + 1, 1);
        return std::pair(day * double(epoch.daysTo(date)),
                         date.toString(step < 12 ? u"yyyy-MM" : u"yyyy"));
    });
}

TickValues timeTicks(Type type, double low, double high, double count)
{
    const double day = type == Type::Date ? 1 : double(microsecondsPerDay);
    const double days = (high - low) / day / count;
    if (days > 15 && std::abs(low / day) < 7e5 && std::abs(high / day) < 2e6)
        return monthTicks(day, low, high, days / 30.5);
    if (days > 0.5 || type == Type::Date) {
        return multiplesOf(day * roundStep(std::max(1.0, days)), low, high, [&](double value) {
            return std::pair(value, figureText(value / day, Type::Date));
        });
    }
    const double unit = day / (days > 1.0 / 48 ? 24 : days > 1.0 / 2880 ? 1440 : 86400);
    return multiplesOf(unit * roundStep(std::max(1.0, days * day / unit)), low, high,
                       [&](double value) { return std::pair(value, figureText(value, type)); });
}

/// At most about `count` round values.
TickValues tickValues(const Axis &axis, double low, double high, double count)
{
    const double rough = high / count - low / count;
    if (!axis.names.isEmpty()) {
        return multiplesOf(std::ceil(rough), std::max(0.0, low),
                           std::min(high, double(axis.names.size() - 1)), [&](double value) {
                               constexpr qsizetype longest = 18;
                               const QString name = axis.textOf(value);
                               return std::pair(value, shortened(name, longest));
                           });
    }
    if (axis.logarithmic) {
        return multiplesOf(std::ceil(rough), low, high, [](double power) {
            const double value = std::pow(10, power);
            return std::pair(value, shortNumber(value, value));
        });
    }
    if (isTime(axis.type))
        return timeTicks(axis.type, low, high, count);
    const double step = roundStep(axis.type == Type::Real ? rough : std::max(1.0, rough));
    return multiplesOf(step, low, high, [&](double value) {
        return std::pair(value, axis.percent ? axis.textOf(value) : shortNumber(value, step));
    });
}

} // namespace

void ChartLayout::Range::include(double value)
{
    if (logarithmic)
        value = std::log10(value);
    if (std::isfinite(value)) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
}

void ChartLayout::Range::widen(double share, bool keepZero)
{
    if (low > high)
        low = high = 0;
    const double margin =
        low < high ? high * share - low * share : std::max(1.0, std::abs(low) / 100);
    constexpr double largest = std::numeric_limits<double>::max();
    if (!keepZero || low != 0)
        low = std::max(low - margin, -largest);
    high = std::min(high + margin, largest);
}

void ChartLayout::Range::roundOut()
{
    const double step = logarithmic ? 1 : roundStep(high / 5 - low / 5);
    if (std::isnormal(step) && std::isfinite(high - low + 2 * step)) {
        low = std::floor(low / step) * step;
        high = std::ceil(high / step) * step;
    }
}

double ChartLayout::Range::shareOf(double value) const
{
    return ((logarithmic ? std::log10(value) : value) / 2 - low / 2) / (high / 2 - low / 2);
}

ChartLayout::ChartLayout(const Chart &chart, QSizeF size)
    : m_chart(chart)
    , m_x{.logarithmic = chart.x.logarithmic}
    , m_y{.logarithmic = chart.y.logarithmic}
{
    bool hasBars = false;
    bool hasPoints = false;
    for (const Series &series : chart.series) {
        const bool bars = series.kind == Series::Kind::Bars;
        hasBars |= bars;
        hasPoints |= series.kind == Series::Kind::Points;
        for (const Mark &mark : series.marks) {
            m_x.include(mark.x);
            m_y.include(mark.y);
            if (bars)
                m_x.include(mark.x + series.width);
            if (bars || series.kind == Series::Kind::Band)
                m_y.include(mark.base);
        }
    }
    for (const double x : chart.x.covers)
        m_x.include(x);
    for (const double y : chart.y.covers)
        m_y.include(y);
    m_x.widen(hasPoints ? 0.02 : 0, false);
    m_y.widen(0.05, hasBars);
    if (chart.growing) {
        m_y.roundOut();
        if (chart.x.names.isEmpty())
            m_x.roundOut();
    }

    const Range &bottom = chart.sideways ? m_y : m_x;
    const Range &left = chart.sideways ? m_x : m_y;
    m_bottomTicks = ticksOf(bottomAxis(), bottom, size.width() - (chart.sideways ? 170 : 90), true);
    m_leftTicks = ticksOf(leftAxis(), left, size.height() - (chart.legend ? 115 : 85), false);
    if (chart.sideways) {
        std::ranges::reverse(m_leftTicks);
        for (Tick &tick : m_leftTicks)
            tick.share = 1 - tick.share;
    }
}

std::vector<Tick> ChartLayout::ticksOf(const Axis &axis, const Range &range, double room,
                                       bool across)
{
    const bool named = !axis.names.isEmpty();
    const double pitch = named ? lineHeight : across ? 40 : 26;
    TickValues values;
    for (int count = std::max(2, int(room / pitch)); count > 0; --count) {
        values = tickValues(axis, range.low, range.high, count);
        qsizetype longest = 0;
        for (const auto &[value, text] : values)
            longest = std::max(longest, text.size());
        if (!across || values.size() < 2
            || (range.shareOf(values[1].first) - range.shareOf(values[0].first)) * room
                   > double(longest + (named ? 1 : 2)) * characterWidth)
            break;
    }
    std::vector<Tick> ticks;
    for (const auto &[value, text] : values)
        ticks.push_back({std::clamp(range.shareOf(value), 0.0, 1.0), text});
    return ticks;
}

QPointF ChartLayout::place(double x, double y) const
{
    return m_chart.sideways ? QPointF(m_y.shareOf(y), 1 - m_x.shareOf(x))
                            : QPointF(m_x.shareOf(x), m_y.shareOf(y));
}

QList<QPointF> ChartLayout::edge(const Series &series, double Mark::*height) const
{
    const double gap = series.width * (series.marks.size() > 24 ? 0.06 : 0.1);
    QList<QPointF> points;
    for (const Mark &mark : series.marks) {
        if (!std::isfinite(mark.x) || !std::isfinite(mark.y) || !std::isfinite(mark.base))
            continue;
        if (series.kind != Series::Kind::Bars) {
            // A growing line leaves out points that are too close to tell apart.
            const QPointF point = place(mark.x, mark.*height);
            if (!m_chart.growing || points.isEmpty() || &mark == &series.marks.back()
                || point.x() - points.last().x() > 0.012)
                points << point;
            continue;
        }
        // Between two bars both edges run along the base, and so enclose nothing.
        const double from = mark.x + gap;
        const double to = mark.x + series.width - gap;
        points << place(from, mark.base) << place(from, mark.*height) << place(to, mark.*height)
               << place(to, mark.base);
    }
    return points;
}

} // namespace riffle

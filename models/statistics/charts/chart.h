#pragma once

#include "core/schema.h"
#include "statistics/moments.h"

#include <vector>

namespace riffle {

/// A point of a line, or a stretch from `base` up to `y` of a band or a bar.
struct Mark
{
    double x = 0;
    double y = 0;
    double base = 0;
};

struct Series
{
    enum class Kind : std::uint8_t { Line, Band, Bars, Points };

    Kind kind = Kind::Line;
    QString name{};
    std::size_t colour = 0; ///< A place in the palette of whoever draws it.
    double width = 1;       ///< Of each bar, which starts at its x.
    std::vector<Mark> marks{};
};

struct Axis
{
    QString title{};
    Type type = Type::Real; ///< Integer keeps ticks whole; dates and times are spelled as such.
    bool logarithmic = false;
    bool percent = false; ///< Values are shares of one.
    QStringList names{};  ///< Of the values 0, 1, 2 and so on, if they stand for categories.
    std::vector<double> covers{}; ///< Values that it reaches, whatever the marks.

    /// A value as this axis would spell it.
    QString textOf(double value, double resolution = 0) const;
};

/// A chart as plain data, which the window draws with Qt Charts and a report as SVG.
struct Chart
{
    QString title{};
    Axis x{};
    Axis y{};
    std::vector<Series> series{};
    bool sideways = false; ///< x runs down the left side, which suits long names.
    bool legend = false;
    /// It is redrawn many times a second, so its axes move in steps and its drawing is plainer.
    bool growing = false;

    bool isEmpty() const;
};

/// The first of 1, 2, 5, 10 and so on, or of their tenths, that is at least `step`.
double roundStep(double step);

} // namespace riffle

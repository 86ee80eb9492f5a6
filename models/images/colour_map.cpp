#include "images/colour_map.h"

#include "core/error.h"
#include "core/wording.h"

#include <cmath>

namespace riffle {

namespace {

/// The share of red (0), green (1) or blue (2) at a level from 0 to 1.
using Curve = double (*)(double level, std::size_t channel);

/// Black through red and yellow to white: bone and pink are gray tinted with it.
double hot(double level, std::size_t channel)
{
    constexpr std::array bounds{0.0, 0.375, 0.75, 1.0};
    return std::clamp((level - bounds[channel]) / (bounds[channel + 1] - bounds[channel]), 0.0,
                      1.0);
}

/// Between eleven colours of the map by Nathaniel Smith, Stéfan van der Walt and Eric Firing (CC0).
double viridis(double level, std::size_t channel)
{
    constexpr std::array<unsigned, 11> stops{0x440154, 0x482475, 0x414487, 0x355f8d,
                                             0x2a788e, 0x21918c, 0x22a884, 0x44bf70,
                                             0x7ad151, 0xbddf26, 0xfde725};
    const auto share = [&](std::size_t stop) {
        return (stops[stop] >> (16 - 8 * channel) & 0xff) / 255.0;
    };
    const double place = level * (stops.size() - 1);
    const std::size_t stop = std::min(std::size_t(place), stops.size() - 2);
    return std::lerp(share(stop), share(stop + 1), place - double(stop));
}

constexpr std::array<std::pair<const char *, Curve>, 5> curves{{
    {"gray", [](double level, std::size_t) { return level; }},
    {"binary", [](double level, std::size_t) { return 1 - level; }},
    {"bone", [](double level, std::size_t c) { return (7 * level + hot(level, 2 - c)) / 8; }},
    {"pink",
     [](double level, std::size_t c) { return std::sqrt((2 * level + hot(level, c)) / 3); }},
    {"viridis", viridis},
}};

} // namespace

QStringList colourMapNames()
{
    QStringList names;
    for (const auto &[name, curve] : curves)
        names << name;
    return names;
}

ColourMap colourMapNamed(const QString &name)
{
    const qsizetype index = colourMapNames().indexOf(name);
    if (index < 0) {
        throw Error::wrongCall(tr("There is no colour map called “%1”.").arg(name),
                               tr("Choose one of %1.").arg(colourMapNames().join(u", ")));
    }
    const Curve curve = curves[std::size_t(index)].second;
    ColourMap map{};
    for (std::size_t level = 0; level < map.size(); ++level) {
        for (std::size_t channel = 0; channel < 3; ++channel)
            map[level][channel] =
                std::uint8_t(std::lround(255 * curve(double(level) / 255, channel)));
    }
    return map;
}

} // namespace riffle

#pragma once

#include <QStringList>

#include <array>
#include <cstdint>

namespace riffle {

using Rgb = std::array<std::uint8_t, 3>;
/// The colour of each level of a gray image.
using ColourMap = std::array<Rgb, 256>;

/// "gray" first.
QStringList colourMapNames();
/// Another name is a wrong call.
ColourMap colourMapNamed(const QString &name);

} // namespace riffle

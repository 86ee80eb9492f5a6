#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

/// The window's colours. They follow the application's palette, so ask for them when painting, or
/// again on QEvent::PaletteChange.
namespace riffle::theme {

enum class Scheme : std::uint8_t { System, Light, Dark };
Scheme storedScheme();
/// Applies it too.
void storeScheme(Scheme scheme);
void apply(Scheme scheme);
bool isDark();

QColor accent();
/// For captions, units and missing cells.
QColor mutedText();
/// For grid lines and borders.
QColor rule();
QColor success();
QColor warning();
QColor danger();
/// For the classes of a chart. The first is the accent, and they repeat after eight.
QColor series(std::size_t index);
/// `share` of a colour, from 0 to 1, over the background of views.
QColor tint(const QColor &colour, double share);

/// The application's font at another size.
QFont font(double scale, QFont::Weight weight = QFont::Normal);

/// The drawing resources/icons/NAME.svg, sharp at any size. "currentColor" in it becomes the
/// colour that `colour` gives at the time of painting, by default that of text.
QIcon icon(const QString &name, QColor (*colour)() = nullptr);

/// Between widgets, and around the content of a page.
constexpr int spacing = 8;

} // namespace riffle::theme

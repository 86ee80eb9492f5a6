#pragma once

#include <QWidget>

namespace riffle {

/// The widgets in a panel that Tab stops at, in the order in which they are laid out. Qt goes by
/// when they were made, and pages and banners are made late.
QWidgetList tabStopsIn(QWidget &panel);

} // namespace riffle

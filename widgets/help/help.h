#pragma once

class QWidget;

namespace riffle {

void showShortcuts(QWidget *parent);
void showAbout(QWidget *parent);

} // namespace riffle

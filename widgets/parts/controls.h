#pragma once

#include "core/error.h"

#include <QLabel>
#include <QPushButton>
#include <QToolButton>

class QFormLayout;

namespace riffle {

/// A label whose text is never taken for markup.
QLabel *plainLabel(const QString &text = {});
/// The same in the muted colour.
QLabel *captionLabel(const QString &text = {});
/// A flat button with no text. `name` is its tool tip and its accessible name.
QToolButton *iconButton(const QString &icon, const QString &name);
/// A button in the accent colour, for the one main action of a view.
QPushButton *primaryButton(const QString &text, const QString &icon = {});

/// Adds a labelled row to a form, and makes the label the field's accessible name.
void addField(QFormLayout &form, const QString &label, QWidget *field);

/// "17,379 rows × 17 columns", given the first part.
QString withColumns(const QString &rows, std::size_t columns);

/// The error's message without the flags that its remedy names for the command line.
QString windowMessage(const Error &error);

/// A tool tip that shows the text as it is, line breaks included.
QString plainToolTip(const QString &text);
/// For the user's text on a button, tab or menu entry, where "&" would mark a shortcut.
QString withoutMnemonics(QString text);

/// Removes the layout's widgets. It is safe in a handler of one of their signals.
void clearLayout(QLayout &layout);
/// Opens the folder that holds the file in the desktop's file manager.
void showInFolder(const QString &path);

} // namespace riffle

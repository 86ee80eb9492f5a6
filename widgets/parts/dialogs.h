#pragma once

#include "core/error.h"

#include <functional>

class QDialog;
class QLayout;
class QLineEdit;
class QPushButton;
class QWidget;

namespace riffle {

/// Gives the shell text for a job, or throws an error that says why there is none.
using CommandMaker = std::function<QString()>;

/// Puts the command on the clipboard, or says why it cannot.
bool copyCommand(const CommandMaker &command, QWidget *parent);
/// "Copy as Command". With `runner`, the button that runs the job, it is enabled while that is.
QPushButton *copyCommandButton(CommandMaker command, QWidget *runner = nullptr);

/// Cancel and a default button that accepts the dialog, as a row to lay out. With `command`, the
/// row starts with the button that copies it.
QLayout *dialogButtons(QDialog &dialog, QPushButton *accept, CommandMaker command = {});

/// Shows something to read in a window of its own, which deletes itself when closed.
void showInDialog(const QString &title, QWidget *content, QWidget *parent, QSize size = {});

/// For a problem that has no place for a banner.
void showProblem(const QString &title, const Error &error, QWidget *parent);

/// A field for a recipe's seed.
QLineEdit *seedField(std::uint64_t seed);

} // namespace riffle

#pragma once

#include "desktop/window/main_window.h"
#include "support/files.h"
#include "support/suite.h"

#include <QAbstractButton>
#include <QApplication>

class QComboBox;

/// What a user does and sees. Whatever is looked for is waited for, and only visible widgets
/// count; one that never appears ends the program with its name.
namespace riffle::test {

QWidget &waitForWidget(QWidget &root, const QString &what,
                       const std::function<bool(QWidget *)> &matches);

/// The widget of that class and, if one is given, that accessible name.
template<typename Widget>
Widget &find(QWidget &root, const QString &name = {})
{
    const auto matches = [&](QWidget *widget) {
        return dynamic_cast<Widget *>(widget)
               && (name.isEmpty() || widget->accessibleName() == name);
    };
    return dynamic_cast<Widget &>(
        waitForWidget(root, name.isEmpty() ? typeid(Widget).name() : name, matches));
}

/// Clicks the enabled button with that text or accessible name.
void click(QWidget &root, const QString &button);
/// Replaces the text of a field by typing.
void type(QWidget &field, const QString &text);
/// Opens the box's list and picks the entry with the keyboard.
void choose(QComboBox &box, const QString &entry);
/// Picks the entry of the open menu that starts with the text.
void chooseFromMenu(const QString &entry);
/// Clicks the tab of a dataset's page.
void showPage(QWidget &root, const QString &title);
/// The text of all labels, one on each line.
QString visibleText(const QWidget &root);

/// Runs `answer` on the next modal dialog, for a call that does not return until it is closed.
void answerNextDialog(std::function<void(QWidget &dialog)> answer);
/// Gives the path to the next file dialog.
void answerFileDialog(const QString &path);

/// The main window, shown and active.
class Window : public MainWindow
{
public:
    Window();

    /// Opens a tab, and waits until its scan has ended one way or another.
    Dataset &open(OpenRequest request);
    Dataset &open(const QString &path) { return open({.spec = {{path}}}); }
    /// Waits for the same, after something has made the current dataset start again.
    Dataset &settled();
    /// Opens a table of one column whose scan never ends.
    Dataset &openEndless();
    /// Fills in the dialog of Export Table, and starts the job.
    void exportTo(const QString &path);
    /// Presses a shortcut, such as "Ctrl+F".
    void press(const QString &keys);
};

} // namespace riffle::test

#define TRY_SEE(root, text)                                                                        \
    QTRY_VERIFY2(riffle::test::visibleText(root).contains(QString(text)),                          \
                 qUtf8Printable(riffle::test::visibleText(root)))

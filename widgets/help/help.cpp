#include "widgets/help/help.h"

#include "core/wording.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/theme.h"

#include <QGridLayout>

namespace riffle {

namespace {

struct ShortcutGroup
{
    QString title;
    QList<std::pair<const char *, QString>> keysAndEffects;
};

QList<ShortcutGroup> windowShortcuts()
{
    return {{tr("Files"),
             {{"Ctrl+O", tr("Open")},
              {"Ctrl+L", tr("Browse datasets")},
              {"F5", tr("Read the file again")},
              {"Ctrl+W", tr("Close the tab")},
              {"Ctrl+Q", tr("Quit")}}},
            {tr("Exports"),
             {{"Ctrl+R", tr("Shuffle")},
              {"Ctrl+E", tr("Export the table")},
              {"Ctrl+T", tr("Export for training")},
              {"Ctrl+H", tr("Export images to HDF5")},
              {"Ctrl+Shift+E", tr("Export for a cluster")},
              {"Alt+Y", tr("Copy as command")}}},
            {tr("Window"),
             {{"Ctrl+1, Ctrl+2, …", tr("Turn to a page")},
              {"Ctrl+Tab", tr("Next tab")},
              {"F6", tr("Next panel")},
              {"Ctrl+,", tr("Preferences")},
              {"F1", tr("This list")}}}};
}

QList<ShortcutGroup> pageShortcuts()
{
    return {
        {tr("Table"),
         {{"Ctrl+G", tr("Go to a row")},
          {"Ctrl+Home, Ctrl+End", tr("First and last row")},
          {"Alt+Left, Alt+Right", tr("Previous and next chunk")},
          {"Ctrl+F", tr("Find")},
          {"F3, Shift+F3", tr("Next and previous match")},
          {"Ctrl+C", tr("Copy")},
          {"Ctrl+Shift+C", tr("Copy with column names")},
          {"Ctrl+I", tr("Row details")},
          {"Ctrl+M", tr("The column’s menu")}}},
        {tr("Images"), {{"Ctrl++, Ctrl+-", tr("Zoom")}, {"Return", tr("Show the image’s row")}}},
        {tr("SQL"), {{"Ctrl+Return", tr("Run the query")}}}};
}

QList<ShortcutGroup> recipeShortcuts()
{
    return {{tr("Recipe"),
             {{"Alt+A", tr("Add a step")},
              {"Ctrl+Z", tr("Undo")},
              {"Ctrl+Shift+Z", tr("Redo")},
              {"Ctrl+S", tr("Save")},
              {"Ctrl+Shift+S", tr("Save as")}}},
            {tr("The selected step"),
             {{"Return", tr("Edit")},
              {"Space", tr("Switch on or off")},
              {"Ctrl+Up, Ctrl+Down", tr("Move")},
              {"Del", tr("Remove")}}}};
}

QLayout *shortcutColumn(const QList<ShortcutGroup> &groups)
{
    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(2 * theme::spacing);
    grid->setVerticalSpacing(4);
    int row = 0;
    for (const ShortcutGroup &group : groups) {
        QLabel *title = plainLabel(group.title);
        title->setFont(theme::font(1, QFont::DemiBold));
        title->setContentsMargins(0, row == 0 ? 0 : theme::spacing, 0, 0);
        grid->addWidget(title, row++, 0, 1, 2);
        for (const auto &[keys, effect] : group.keysAndEffects) {
            grid->addWidget(plainLabel(effect), row, 0);
            grid->addWidget(captionLabel(QString::fromUtf8(keys)), row++, 1);
        }
    }
    grid->setRowStretch(row, 1);
    return grid;
}

} // namespace

void showShortcuts(QWidget *parent)
{
    auto *sheet = new QWidget;
    auto *columns = new QHBoxLayout(sheet);
    columns->setSpacing(4 * theme::spacing);
    for (const auto &groups : {windowShortcuts(), pageShortcuts(), recipeShortcuts()})
        columns->addLayout(shortcutColumn(groups));
    showInDialog(tr("Keyboard Shortcuts"), sheet, parent);
}

void showAbout(QWidget *parent)
{
    auto *sheet = new QWidget;
    auto *logo = new QLabel;
    logo->setPixmap(theme::icon("riffle").pixmap(QSize(64, 64), parent->devicePixelRatio()));
    QLabel *name = plainLabel(QStringLiteral("Riffle " RIFFLE_VERSION));
    name->setFont(theme::font(1.6, QFont::DemiBold));
    name->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto *text = new QVBoxLayout;
    text->addWidget(name);
    text->addWidget(plainLabel(tr("Gets a dataset of any size ready for machine learning.\n"
                                  "riffle-cli does the same jobs in a terminal.")));
    text->addWidget(
        captionLabel(tr("Free software under the GNU General Public License, version 3.\n"
                        "It comes with no warranty. Running on Qt %1.")
                         .arg(qVersion())));
    auto *layout = new QHBoxLayout(sheet);
    layout->setSpacing(2 * theme::spacing);
    layout->addWidget(logo, 0, Qt::AlignTop);
    layout->addLayout(text);
    showInDialog(tr("About Riffle"), sheet, parent);
}

} // namespace riffle

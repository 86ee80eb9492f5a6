#include "desktop/window/main_window.h"
#include "widgets/cluster/cluster_dialog.h"
#include "widgets/export/exports.h"
#include "widgets/help/help.h"
#include "widgets/page/dataset_tabs.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/preferences/preferences_dialog.h"
#include "widgets/recipe/recipe_panel.h"
#include "workspace/settings/remembered.h"
#include "workspace/settings/settings.h"

#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>

namespace riffle {

namespace {

constexpr auto recipeSetting = "window/recipe";

void fillRecentMenu(QMenu &menu, Workspace &workspace)
{
    menu.clear();
    for (const SourceSpec &table : recentTables()) {
        menu.addAction(withoutMnemonics(shortTitle(table)), &workspace,
                       [&workspace, table] { workspace.open({.spec = table}); });
    }
    menu.addSeparator();
    menu.addAction(MainWindow::tr("&Clear the List"), &workspace, [&workspace] {
        clearRecentTables();
        emit workspace.recentChanged();
    });
}

} // namespace

void MainWindow::addFileMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&Open…"), QKeySequence::Open, this,
                    [this] { m_opening.open(askForTables(this)); });
    menu->addAction(tr("Open &Folder as One Table…"), this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this); !folder.isEmpty())
            m_opening.open({folder});
    });
    QMenu *recent = menu->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [=, this] { fillRecentMenu(*recent, m_workspace); });
    menu->addAction(tr("&Browse Datasets"), tr("Ctrl+L"), this, &MainWindow::browseDatasets);
    menu->addAction(tr("Open the Sa&mple"), &m_opening, &Opening::openSample);
    menu->addSeparator();
    m_needFile << menu->addAction(tr("Re&load"), tr("F5"), this,
                                  [this] { m_workspace.current()->reload(); });
    m_needFile << menu->addAction(tr("&Save Recipe"), QKeySequence::Save, this,
                                  [this] { saveRecipeOf(*m_workspace.current(), false); });
    m_needFile << menu->addAction(tr("Save Recipe &As…"), tr("Ctrl+Shift+S"), this,
                                  [this] { saveRecipeOf(*m_workspace.current(), true); });
    menu->addSeparator();
    addExportActions(*menu);
    menu->addSeparator();
    m_needTab << menu->addAction(tr("&Close Tab"), tr("Ctrl+W"), this,
                                 [this] { closeDataset(m_workspace.current()); });
    menu->addAction(tr("&Quit"), tr("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addExportActions(QMenu &menu)
{
    const auto add = [&](const QString &text, const QString &keys, void (Exports::*run)()) {
        return m_needTable.emplace_back(menu.addAction(text, keys, m_exports, run));
    };
    m_recipe->addExport(add(tr("Shuffl&e…"), tr("Ctrl+R"), &Exports::shuffle), false);
    m_recipe->addExport(add(tr("E&xport Table…"), tr("Ctrl+E"), &Exports::exportTable), false);
    m_exportToHdf5 = add(tr("Export to &HDF5"), tr("Ctrl+H"), &Exports::exportToHdf5);
    m_exportToHdf5->setToolTip(
        tr("Write /train and /test at once: in this order, scaled from 0 to 1"));
    m_recipe->addExport(m_exportToHdf5, false);
    m_recipe->addExport(add(tr("Export for &Training…"), tr("Ctrl+T"), &Exports::exportForTraining),
                        true);
    m_needTable << menu.addAction(tr("Export for Cl&uster…"), tr("Ctrl+Shift+E"), this, [this] {
        (new ClusterDialog(*m_workspace.current(), m_workspace.jobs(), this))->open();
    });
}

void MainWindow::addEditMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&Edit"));
    QAction *preferences = addAction(tr("&Preferences…"), tr("Ctrl+,"), this, [this] {
        (new PreferencesDialog(m_workspace, m_library, this))->open();
    });
    const auto fill = [this, menu, preferences] {
        menu->clear();
        menu->addActions({m_recipe->undoAction(), m_recipe->redoAction()});
        menu->addSeparator();
        if (const DatasetTab *tab = m_tabs->currentTab())
            menu->addActions(tab->currentPage()->actions());
        menu->addSeparator();
        menu->addAction(preferences);
    };
    connect(menu, &QMenu::aboutToShow, this, fill);
    // Left in the menu, a page's shortcuts would go on working while another is shown.
    connect(
        menu, &QMenu::aboutToHide, this, [menu] { menu->clear(); }, Qt::QueuedConnection);
    addActions({m_recipe->undoAction(), m_recipe->redoAction()});
}

void MainWindow::addViewMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&View"));
    menu->addAction(m_libraryDock->toggleViewAction());
    m_wantRecipe = menu->addAction(tr("&Recipe"), this, [this](bool wanted) {
        storeSetting(recipeSetting, wanted);
        followCurrent();
    });
    m_wantRecipe->setCheckable(true);
    m_wantRecipe->setChecked(storedSetting(recipeSetting, true).toBool());
    menu->addSeparator();
    menu->addAction(tr("&Next Panel"), tr("F6"), this, &MainWindow::focusNextPanel);
}

void MainWindow::addHelpMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Keyboard Shortcuts"), tr("F1"), this, [this] { showShortcuts(this); });
    menu->addAction(tr("&About Riffle"), this, [this] { showAbout(this); });
    menu->addAction(tr("About &Qt"), this, [this] { QMessageBox::aboutQt(this); });
}

} // namespace riffle

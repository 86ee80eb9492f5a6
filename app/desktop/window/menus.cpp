#include "desktop/window/main_window.h"
#include "widgets/cluster/cluster_dialog.h"
#include "widgets/export/exports.h"
#include "widgets/page/dataset_tabs.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/parts/theme.h"
#include "widgets/recipe/recipe_panel.h"
#include "widgets/start/start_page.h"
#include "workspace/remembered.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace riffle {

namespace {

constexpr auto schemeSetting = "window/scheme";
constexpr auto recipeSetting = "window/recipe";

void fillRecentMenu(QMenu &menu, Workspace &workspace)
{
    menu.clear();
    for (const SourceSpec &table : recentTables()) {
        menu.addAction(withoutMnemonics(recentTitle(table)), &workspace,
                       [&workspace, table] { workspace.open({.spec = table}); });
    }
    menu.addSeparator();
    menu.addAction(MainWindow::tr("&Clear the List"), &workspace, [&workspace] {
        clearRecentTables();
        emit workspace.recentChanged();
    });
}

void addSchemes(QMenu &menu)
{
    auto *group = new QActionGroup(&menu);
    for (const auto &entry : {std::pair(theme::Scheme::System, MainWindow::tr("&System Colours")),
                              std::pair(theme::Scheme::Light, MainWindow::tr("&Light")),
                              std::pair(theme::Scheme::Dark, MainWindow::tr("&Dark"))}) {
        QAction *action = menu.addAction(entry.second, &menu, [scheme = entry.first] {
            theme::apply(scheme);
            QSettings().setValue(schemeSetting, int(scheme));
        });
        action->setCheckable(true);
        group->addAction(action);
        if (QSettings().value(schemeSetting).toInt() == int(entry.first))
            action->trigger();
    }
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
    m_needFile << menu->addAction(tr("Re&load"), tr("F5"), this, [this] {
        m_workspace.current()->reopen(m_workspace.current()->spec().options);
    });
    m_needFile << menu->addAction(tr("&Save Recipe"), QKeySequence::Save, this,
                                  [this] { m_recipe->save(*m_workspace.current(), false); });
    m_needFile << menu->addAction(tr("Save Recipe &As…"), tr("Ctrl+Shift+S"), this,
                                  [this] { m_recipe->save(*m_workspace.current(), true); });
    menu->addSeparator();
    addExportActions(*menu);
    menu->addSeparator();
    m_needTab << menu->addAction(tr("&Close Tab"), tr("Ctrl+W"), this,
                                 [this] { closeDataset(m_workspace.current()); });
    menu->addAction(tr("&Quit"), tr("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addExportActions(QMenu &menu)
{
    m_needTable << menu.addAction(tr("S&huffle…"), tr("Ctrl+R"), m_exports, &Exports::shuffle)
                << menu.addAction(tr("&Export Table…"), tr("Ctrl+E"), m_exports,
                                  &Exports::exportTable)
                << menu.addAction(tr("Export for &Training…"), tr("Ctrl+T"), m_exports,
                                  &Exports::exportForTraining);
    for (QAction *action : m_needTable)
        m_recipe->addExport(action, action == m_needTable.back());
    m_needTable << menu.addAction(tr("Export for C&luster…"), tr("Ctrl+Shift+E"), this, [this] {
        (new ClusterDialog(*m_workspace.current(), m_workspace.jobs(), this))->open();
    });
}

void MainWindow::addEditMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&Edit"));
    const auto fill = [this, menu] {
        menu->clear();
        menu->addActions({m_recipe->undoAction(), m_recipe->redoAction()});
        menu->addSeparator();
        if (const DatasetTab *tab = m_tabs->currentTab())
            menu->addActions(tab->currentPage()->actions());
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
    for (const QDockWidget *panel : findChildren<QDockWidget *>()) {
        if (panel != m_recipeDock)
            menu->addAction(panel->toggleViewAction());
    }
    m_wantRecipe = menu->addAction(tr("&Recipe"), this, [this](bool wanted) {
        QSettings().setValue(recipeSetting, wanted);
        followCurrent();
    });
    m_wantRecipe->setCheckable(true);
    m_wantRecipe->setChecked(QSettings().value(recipeSetting, true).toBool());
    menu->addSeparator();
    addSchemes(*menu);
}

void MainWindow::addHelpMenu()
{
    QMenu *menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&About Riffle"), this, [this] {
        QMessageBox::about(this, tr("About Riffle"),
                           tr("<h3>Riffle %1</h3>Gets a dataset of any size ready for machine "
                              "learning.<p>Free software under the GNU GPL, version 3.")
                               .arg(RIFFLE_VERSION));
    });
    menu->addAction(tr("About &Qt"), this, [this] { QMessageBox::aboutQt(this); });
}

} // namespace riffle

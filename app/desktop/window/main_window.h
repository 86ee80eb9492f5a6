#pragma once

#include "workspace/library_access.h"
#include "workspace/opening.h"

#include <QMainWindow>

namespace riffle {

class DatasetTabs;
class Exports;
class JobStrip;
class RecipePanel;
class StartPage;

/// Wires the workspace to the pages, panels and menus.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace &workspace() { return m_workspace; }
    Opening &opening() { return m_opening; }

protected:
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void addCentre();
    QDockWidget *addPanel(const QString &name, const QString &title, QWidget *content,
                          Qt::DockWidgetArea side);
    void addFileMenu();
    void addExportActions(QMenu &menu);
    void addEditMenu();
    void addViewMenu();
    void addHelpMenu();
    void followCurrent();
    void showError(const Error &error);
    void browseDatasets();
    void focusNextPanel();
    /// Asks for a path if need be.
    void saveRecipeOf(Dataset &dataset, bool askForPath);
    void closeDataset(Dataset *dataset);
    bool mayDiscard(Dataset &dataset);
    bool mayCancelJobs();

    Workspace m_workspace;
    Opening m_opening{m_workspace};
    LibraryAccess m_library{m_workspace};
    StartPage *m_start;
    DatasetTabs *m_tabs;
    JobStrip *m_jobs;
    RecipePanel *m_recipe;
    QDockWidget *m_libraryDock = nullptr;
    QDockWidget *m_recipeDock = nullptr;
    QAction *m_wantRecipe = nullptr; ///< The panel shows only while there is a dataset too.
    Exports *m_exports;
    QAction *m_exportToHdf5 = nullptr;
    QList<QAction *> m_needTab;
    QList<QAction *> m_needTable;
    QList<QAction *> m_needFile;
};

} // namespace riffle

#include "desktop/window/main_window.h"

#include "core/wording.h"
#include "widgets/export/destination.h"
#include "widgets/export/exports.h"
#include "widgets/jobs/job_strip.h"
#include "widgets/jobs/scan_status.h"
#include "widgets/library/library_panel.h"
#include "widgets/page/dataset_tabs.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/parts/tab_order.h"
#include "widgets/parts/theme.h"
#include "widgets/recipe/recipe_panel.h"
#include "widgets/start/start_page.h"
#include "workspace/recipe/recipe_model.h"
#include "workspace/recipe/training_planner.h"
#include "workspace/settings/preferences.h"
#include "workspace/settings/settings.h"

#include <QCloseEvent>
#include <QCoreApplication>
#include <QDockWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QVBoxLayout>

namespace riffle {

namespace {

constexpr auto geometrySetting = "window/geometry";
constexpr auto panelsSetting = "window/panels";
constexpr int panelWidth = 220;
constexpr QMargins roomForFrame(2, 36, 2, 4);

QStringList localFiles(const QMimeData &dropped)
{
    QStringList paths;
    for (const QUrl &url : dropped.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

/// Null for a panel that is hidden or empty.
QWidget *firstToFocus(QWidget *panel)
{
    if (!panel || !panel->isVisible())
        return nullptr;
    if (panel->focusProxy())
        return panel;
    return tabStopsIn(*panel).value(0);
}

/// Whether the recipe is saved once any saving has ended. The window goes on painting meanwhile.
bool endsSaved(const RecipeModel &recipe)
{
    while (recipe.isSaving())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents
                                        | QEventLoop::ExcludeUserInputEvents);
    return !recipe.isUnsaved();
}

} // namespace

MainWindow::MainWindow()
    : m_start(new StartPage)
    , m_tabs(new DatasetTabs(m_workspace))
    , m_jobs(new JobStrip(m_workspace.jobs()))
    , m_recipe(new RecipePanel(m_workspace))
    , m_exports(new Exports(m_workspace, *m_jobs, this))
{
    Preferences::stored().apply();
    theme::apply(theme::storedScheme());
    setAcceptDrops(true);
    addCentre();
    m_libraryDock = addPanel("library", tr("Library"), new LibraryPanel(m_workspace, m_library),
                             Qt::LeftDockWidgetArea);
    m_recipeDock = addPanel("recipe", tr("Recipe"), m_recipe, Qt::RightDockWidgetArea);
    setStatusBar(new ScanStatus(m_workspace));
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addHelpMenu();

    connect(m_start, &StartPage::openRequested, this,
            [this] { m_opening.open(askForTables(this)); });
    connect(m_start, &StartPage::browseRequested, this, &MainWindow::browseDatasets);
    connect(m_start, &StartPage::sampleRequested, &m_opening, &Opening::openSample);
    connect(m_start, &StartPage::recentChosen, this,
            [this](const SourceSpec &table) { m_workspace.open({.spec = table}); });
    connect(m_tabs, &DatasetTabs::closeRequested, this, &MainWindow::closeDataset);

    connect(m_tabs, &DatasetTabs::stepRequested, m_recipe, &RecipePanel::propose);
    connect(m_tabs, &DatasetTabs::editStepRequested, m_recipe, &RecipePanel::editSelected);
    connect(&m_opening, &Opening::failed, this, &MainWindow::showError);
    connect(&m_library, &LibraryAccess::failed, m_libraryDock, &QWidget::show);
    connect(&m_workspace, &Workspace::recentChanged, m_start, &StartPage::listRecent);
    connect(&m_workspace, &Workspace::currentChanged, this, &MainWindow::followCurrent);
    connect(&m_workspace, &Workspace::opened, this, [this](const Dataset *dataset) {
        connect(dataset, &Dataset::inputChanged, this, &MainWindow::followCurrent);
        connect(dataset, &Dataset::surroundingsChanged, this, &MainWindow::followCurrent);
        connect(&dataset->recipe(), &RecipeModel::saveFailed, this, &MainWindow::showError);
    });
    connect(&m_workspace, &Workspace::currentChanged, m_tabs, [this] {
        if (m_tabs->currentTab())
            m_tabs->currentTab()->setFocus();
    });

    resize(QSize(1280, 720).boundedTo(screen()->availableSize().shrunkBy(roomForFrame)));
    restoreGeometry(storedSetting(geometrySetting).toByteArray());
    restoreState(storedSetting(panelsSetting).toByteArray());
    followCurrent();
}

MainWindow::~MainWindow()
{
    // The widgets refer to the workspace, which would otherwise go before them.
    m_workspace.blockSignals(true);
    while (auto *child = findChild<QWidget *>(QString(), Qt::FindDirectChildrenOnly))
        delete child;
    waitUntilSettingsAreWritten();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    const QList<Dataset *> datasets = m_workspace.datasets();
    const auto mayGo = [this](Dataset *dataset) { return mayDiscard(*dataset); };
    event->setAccepted(std::ranges::all_of(datasets, mayGo) && mayCancelJobs());
    storeSetting(geometrySetting, saveGeometry());
    storeSetting(panelsSetting, saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!localFiles(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_opening.open(localFiles(*event->mimeData()));
}

void MainWindow::addCentre()
{
    auto *centre = new QWidget;
    auto *layout = new QVBoxLayout(centre);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(m_start, 1);
    layout->addWidget(m_tabs, 1);
    layout->addWidget(m_jobs);
    setCentralWidget(centre);
}

QDockWidget *MainWindow::addPanel(const QString &name, const QString &title, QWidget *content,
                                  Qt::DockWidgetArea side)
{
    QLabel *heading = plainLabel(title);
    heading->setFont(theme::font(1, QFont::DemiBold));
    heading->setContentsMargins(theme::spacing, 10, theme::spacing, 6);
    auto *dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setAllowedAreas(Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea);
    dock->setTitleBarWidget(heading);
    dock->setWidget(content);
    addDockWidget(side, dock);
    resizeDocks({dock}, {panelWidth}, Qt::Horizontal);
    return dock;
}

void MainWindow::followCurrent()
{
    const Dataset *dataset = m_workspace.current();
    m_start->setVisible(!dataset);
    m_tabs->setVisible(dataset);
    m_recipeDock->setVisible(dataset && m_wantRecipe->isChecked());
    setWindowTitle(dataset ? dataset->title() : QString());
    for (QAction *action : m_needTab)
        action->setEnabled(dataset);
    for (QAction *action : m_needTable)
        action->setEnabled(dataset && dataset->input().source());
    for (QAction *action : m_needFile)
        action->setEnabled(dataset && dataset->isFile());
    // Until it has looked around, it does not know of a file of test images.
    m_exportToHdf5->setVisible(dataset && hasImageColumn(*dataset->input().schema())
                               && !dataset->isLookingAround());
}

void MainWindow::showError(const Error &error)
{
    m_jobs->addOutcome()->showError(error);
}

void MainWindow::browseDatasets()
{
    m_libraryDock->show();
    m_libraryDock->widget()->setFocus();
}

bool MainWindow::focusNextPrevChild(bool next)
{
    QWidgetList stops;
    for (QWidget *panel : {m_libraryDock->widget(), centralWidget(),
                           static_cast<QWidget *>(m_recipe), static_cast<QWidget *>(statusBar())})
        stops << tabStopsIn(*panel);
    const qsizetype current = stops.indexOf(focusWidget());
    if (current < 0)
        return QMainWindow::focusNextPrevChild(next);
    stops[(current + (next ? 1 : stops.size() - 1)) % stops.size()]->setFocus(
        next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

/// Outside dialogs, Qt presses a button only with Space.
void MainWindow::keyPressEvent(QKeyEvent *event)
{
    auto *button = qobject_cast<QAbstractButton *>(focusWidget());
    if (button && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        button->click();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::focusNextPanel()
{
    QWidgetList panels{m_libraryDock->widget(), m_start, m_tabs->currentTab(), m_jobs, m_recipe};
    panels.removeIf([](QWidget *panel) { return !firstToFocus(panel); });
    const auto current = std::ranges::find_if(
        panels, [this](const QWidget *panel) { return panel->isAncestorOf(focusWidget()); });
    const qsizetype next = current == panels.end() ? 0 : current - panels.begin() + 1;
    firstToFocus(panels[next % panels.size()])->setFocus(Qt::TabFocusReason);
}

void MainWindow::saveRecipeOf(Dataset &dataset, bool askForPath)
{
    QString path = dataset.recipe().file();
    if (askForPath || path.isEmpty())
        path =
            askForRecipePath(this, path.isEmpty() ? suggestedStem(dataset, ".recipe.json") : path);
    if (!path.isEmpty())
        dataset.recipe().save(path);
}

void MainWindow::closeDataset(Dataset *dataset)
{
    if (mayDiscard(*dataset))
        m_workspace.close(dataset);
}

bool MainWindow::mayDiscard(Dataset &dataset)
{
    if (endsSaved(dataset.recipe()) || !dataset.isFile())
        return true;
    QMessageBox question(QMessageBox::Question, tr("Unsaved Recipe"),
                         tr("Save the steps for %1?").arg(dataset.title()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    const int answer = question.exec();
    if (answer == QMessageBox::Save)
        saveRecipeOf(dataset, false);
    return answer == QMessageBox::Discard || endsSaved(dataset.recipe());
}

bool MainWindow::mayCancelJobs()
{
    QStringList titles;
    for (const QueuedJob *job : m_workspace.jobs().jobs())
        titles << job->title();
    if (titles.isEmpty())
        return true;
    QMessageBox question(QMessageBox::Question, tr("Work in Progress"),
                         tr("This is still running, and will leave no result if you quit:\n\n%1")
                             .arg(titles.join(u'\n')),
                         {}, this);
    question.setTextFormat(Qt::PlainText);
    const QPushButton *quit = question.addButton(tr("Quit Anyway"), QMessageBox::DestructiveRole);
    question.setDefaultButton(question.addButton(tr("Keep Working"), QMessageBox::RejectRole));
    // Once all work has ended there is nothing left to ask.
    bool finished = false;
    for (const QueuedJob *job : m_workspace.jobs().jobs()) {
        connect(job, &QueuedJob::ended, &question, [&] {
            finished = m_workspace.jobs().jobs().isEmpty();
            if (finished)
                question.done(QDialog::Rejected);
        });
    }
    question.exec();
    return !finished && question.clickedButton() == quit;
}

} // namespace riffle

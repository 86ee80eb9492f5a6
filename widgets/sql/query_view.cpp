#include "widgets/sql/query_view.h"

#include "commands/job_commands.h"
#include "core/wording.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/theme.h"
#include "widgets/sql/sql_editor.h"
#include "widgets/sql/table_list.h"
#include "widgets/table/table_page.h"
#include "workspace/recipe/recipe_model.h"
#include "workspace/settings/remembered.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace riffle {

namespace {

constexpr QStringView historyKey = u"queries";

QWidget *paneOf(std::initializer_list<QWidget *> parts)
{
    auto *pane = new QWidget;
    auto *layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QWidget *part : parts)
        layout->addWidget(part);
    return pane;
}

/// The second part takes whatever room is added.
QSplitter *splitterOf(Qt::Orientation orientation, QWidget *first, int firstSize, QWidget *second)
{
    auto *splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({firstSize, 2 * firstSize});
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(theme::spacing);
    return splitter;
}

} // namespace

QueryView::QueryView(OpenDatabase database, const ReadOptions &start, Workspace &workspace,
                     QWidget *parent)
    : QWidget(parent)
    , m_database(std::move(database))
    , m_workspace(workspace)
    , m_editor(new SqlEditor)
    , m_cancel(new QPushButton(tr("Cancel")))
    , m_open(new QPushButton(tr("Open as Dataset")))
    , m_status(captionLabel())
    , m_message(new Banner)
    , m_problem(new Banner)
    , m_resultPlace(new QStackedWidget)
{
    auto *tables = new TableList(m_database.tables);
    QLabel *file = captionLabel(QFileInfo(m_database.path).fileName());
    file->setToolTip(plainToolTip(m_database.path));
    file->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QLabel *empty = captionLabel(tr("The rows of a query appear here."));
    empty->setAlignment(Qt::AlignCenter);
    m_resultPlace->addWidget(empty);
    m_resultPlace->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_problem->setClosable(false);

    QSplitter *work =
        splitterOf(Qt::Vertical, makeEditorPane(), 120, paneOf({m_problem, m_resultPlace}));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_message);
    layout->addWidget(splitterOf(Qt::Horizontal, paneOf({tables, file}), 200, work), 1);
    setFocusProxy(m_editor);
    connect(tables, &TableList::nameChosen, this, [this](const QString &name) {
        m_editor->insertPlainText(name);
        m_editor->setFocus();
    });

    const auto chosen =
        std::ranges::find(m_database.tables, start.member, &sqlite::DeclaredTable::name);
    const QString table =
        chosen != m_database.tables.end() ? chosen->name : m_database.tables.value(0).name;
    QString sql = start.query;
    if (sql.isEmpty() && !table.isEmpty())
        sql = QStringLiteral("SELECT * FROM %1 LIMIT 1000").arg(sqlite::identifierForPeople(table));
    m_editor->setSql(sql);
    // A query that has a tab of its own may be slow, and is running there already.
    if (start.query.isEmpty() && !sql.isEmpty())
        run(sql);
    refresh();
}

QueryView::~QueryView() = default;

QWidget *QueryView::makeEditorPane()
{
    QPushButton *run = primaryButton(tr("Run"), "play");
    run->setToolTip(tr("Run the query, or the selected part of it (Ctrl+Enter)"));
    auto *history = new QPushButton(tr("History"));
    auto *menu = new QMenu(history);
    menu->setToolTipsVisible(true);
    history->setMenu(menu);
    m_open->setToolTip(tr("Give the result a tab of its own, with statistics, shuffle and export"));
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto *bar = new QWidget;
    auto *buttons = new QHBoxLayout(bar);
    buttons->setContentsMargins({});
    buttons->addWidget(run);
    buttons->addWidget(m_cancel);
    buttons->addWidget(m_status, 1);
    buttons->addWidget(history);
    buttons->addWidget(copyCommandButton(
        [this] { return commandToQuery(m_database.path, m_editor->chosenSql().trimmed()); }));
    buttons->addWidget(m_open);

    connect(run, &QPushButton::clicked, this, &QueryView::runEditorsQuery);
    connect(m_editor, &SqlEditor::runRequested, this, &QueryView::runEditorsQuery);
    connect(m_cancel, &QPushButton::clicked, this, [this] { m_result->stopScan(); });
    connect(m_open, &QPushButton::clicked, this, &QueryView::openAsDataset);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillHistoryMenu(*menu); });
    return paneOf({m_editor, bar});
}

void QueryView::showMessage(const QString &text)
{
    m_message->showMessage(Banner::Tone::Success, text);
}

void QueryView::runEditorsQuery()
{
    m_message->hide();
    addToHistory(m_editor->chosenSql().trimmed());
    run(m_editor->chosenSql());
}

void QueryView::run(const QString &sql)
{
    dropResult();
    auto check = [this, sql, database = m_database.database](Job &) -> Delivery {
        try {
            database->check(sql);
        } catch (const sqlite::QueryError &error) {
            return [this, error] {
                m_problem->showError(error);
                if (error.position() >= 0)
                    m_editor->markError(error.position());
            };
        }
        return [this, sql] { showResult(sql.trimmed()); };
    };
    m_checking.start(std::move(check),
                     {.failed = [this](const Error &error) { m_problem->showError(error); }});
}

void QueryView::showResult(const QString &sql)
{
    m_result = std::make_unique<Dataset>(OpenRequest{.spec = {{m_database.path}, {.query = sql}}});
    m_resultPage = std::make_unique<TablePage>(*m_result, m_workspace);
    m_resultPage->layout()->setContentsMargins({});
    m_resultPlace->setCurrentIndex(m_resultPlace->addWidget(m_resultPage.get()));
    for (const auto signal :
         {&Dataset::stateChanged, &Dataset::rowsChanged, &Dataset::notesChanged})
        connect(m_result.get(), signal, this, &QueryView::refresh);
    connect(m_resultPage.get(), &Page::stepRequested, this,
            [this](const Step &step) { openAsDataset()->recipe().add(step); });
    refresh();
}

void QueryView::dropResult()
{
    m_resultPage.reset();
    m_result.reset();
    refresh();
}

void QueryView::refresh()
{
    const ScanState state = m_result ? m_result->state() : ScanState::Failed;
    m_cancel->setVisible(state == ScanState::Opening || state == ScanState::Scanning);
    m_open->setEnabled(state != ScanState::Failed);
    m_status->setText(state == ScanState::Failed ? QString() : statusText());
    if (m_result && m_result->error())
        m_problem->showMessage(Banner::Tone::Problem, m_result->error()->message());
    else if (m_result && !m_result->notes().isEmpty())
        m_problem->showMessage(Banner::Tone::Note, m_result->notes().front().text);
    else
        m_problem->hide();
}

QString QueryView::statusText() const
{
    const QString rows = counted(m_result->rows(), tr("row"), tr("rows"));
    if (m_result->state() == ScanState::Ready)
        return withColumns(rows, m_result->schema()->size());
    if (m_result->state() == ScanState::Stopped)
        return tr("Cancelled after %1").arg(rows);
    return m_result->rows() == 0 ? tr("Running…") : tr("Running… %1 so far").arg(rows);
}

Dataset *QueryView::openAsDataset()
{
    return m_workspace.open(
        {.spec = m_result->spec(),
         .title = tr("%1 query").arg(QFileInfo(m_database.path).completeBaseName())});
}

QStringList QueryView::history() const
{
    return recalled({{m_database.path}}, historyKey).toVariant().toStringList();
}

void QueryView::addToHistory(const QString &sql)
{
    constexpr qsizetype mostQueries = 30;
    QStringList queries = QStringList(sql) + history();
    queries.removeAll(QString());
    queries.removeDuplicates();
    remember({{m_database.path}}, historyKey,
             QJsonArray::fromStringList(queries.mid(0, mostQueries)));
}

void QueryView::fillHistoryMenu(QMenu &menu)
{
    constexpr int widest = 520;
    menu.clear();
    for (const QString &sql : history()) {
        const QString line = fontMetrics().elidedText(sql.simplified(), Qt::ElideRight, widest);
        menu.addAction(withoutMnemonics(line), this,
                       [this, sql] {
                           m_editor->setSql(sql);
                           m_editor->setFocus();
                       })
            ->setToolTip(plainToolTip(sql));
    }
    if (menu.isEmpty())
        menu.addAction(tr("No query has been run yet"))->setEnabled(false);
}

} // namespace riffle

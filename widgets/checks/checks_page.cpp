#include "widgets/checks/checks_page.h"

#include "checks/report/html_report.h"
#include "formats/opening/partners.h"
#include "library/known_table.h"
#include "storage/output_file.h"
#include "storage/whole_file.h"
#include "widgets/charts/chart_view.h"
#include "widgets/checks/findings_view.h"
#include "widgets/checks/relations_view.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/column_choice.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/parts/theme.h"
#include "workspace/recipe/recipe_model.h"

#include <QGridLayout>
#include <QTabWidget>

namespace riffle {

ChecksPage::ChecksPage(Dataset &dataset, Workspace &workspace)
    : Page(dataset, workspace)
    , m_status(plainLabel())
    , m_startOrStop(iconButton("stop", tr("Cancel the checks")))
    , m_label(new ColumnChoice(tr("Label"), tr("Automatic")))
    , m_chooseTest(new QPushButton(tr("Test File…")))
    , m_save(new QPushButton(theme::icon("save"), tr("Save Report…")))
    , m_problem(new Banner(this))
    , m_waiting(captionLabel())
    , m_tabs(new QTabWidget)
    , m_findings(new FindingsView)
    , m_relations(new RelationsView)
    , m_verdict(plainLabel())
    , m_inFileOrder(new ChartView)
    , m_shuffled(new ChartView)
{
    m_problem->setClosable(false);
    m_waiting->setAlignment(Qt::AlignCenter);
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_findings, tr("Findings"));
    m_tabs->addTab(m_relations, tr("Relations"));
    m_tabs->addTab(makeBaselineTab(), tr("Baseline"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(theme::spacing / 2);
    layout->addLayout(makeToolBar());
    layout->addWidget(m_problem);
    layout->addWidget(m_waiting, 1);
    layout->addWidget(m_tabs, 1);
    setFocusProxy(m_label);

    connect(m_findings, &FindingsView::stepRequested, this, &Page::stepRequested);
    connect(m_findings, &FindingsView::rowRequested, this, &Page::rowRequested);
    connect(&m_check, &LiveCheck::changed, this, &ChecksPage::refresh);
    connect(&dataset, &Dataset::stateChanged, this, &ChecksPage::checkIfOutdated);
    for (const auto signal :
         {&Dataset::sourceChanged, &Dataset::labelChanged, &Dataset::surroundingsChanged})
        connect(&dataset, signal, this, &ChecksPage::outdate);
}

QLayout *ChecksPage::makeToolBar()
{
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_label->setToolTip(tr("The column to predict"));
    m_chooseTest->setToolTip(tr("Compare the table with a file of test rows"));
    connect(m_startOrStop, &QToolButton::clicked, this, [this] {
        if (m_check.isRunning())
            m_check.clear();
        else if (dataset().state() == ScanState::Ready)
            outdate();
        else
            dataset().scan(dataset().summaryOptions());
    });
    connect(m_label, &QComboBox::activated, this,
            [this] { dataset().setLabel(m_label->column()); });
    connect(m_chooseTest, &QPushButton::clicked, this, &ChecksPage::chooseTestTable);
    connect(m_save, &QPushButton::clicked, this, &ChecksPage::saveReport);

    auto *bar = new QHBoxLayout;
    bar->setContentsMargins(theme::spacing, theme::spacing / 2, theme::spacing, 0);
    bar->setSpacing(theme::spacing);
    bar->addWidget(m_startOrStop);
    bar->addWidget(m_status, 1);
    bar->addWidget(m_label->label(tr("&Label")));
    bar->addWidget(m_label);
    bar->addWidget(m_chooseTest);
    bar->addWidget(m_save);
    return bar;
}

QWidget *ChecksPage::makeBaselineTab()
{
    m_verdict->setWordWrap(true);
    m_verdict->setMargin(theme::spacing);
    auto *tab = new QWidget;
    auto *grid = new QGridLayout(tab);
    grid->setContentsMargins({});
    grid->setSpacing(theme::spacing / 2);
    grid->addWidget(m_verdict, 0, 0, 1, 2);
    grid->addWidget(m_inFileOrder, 1, 0);
    grid->addWidget(m_shuffled, 1, 1);
    grid->setRowStretch(1, 1);
    return tab;
}

std::optional<SourceSpec> ChecksPage::testTable() const
{
    return m_chosenTest ? m_chosenTest : dataset().testPartner();
}

void ChecksPage::outdate()
{
    m_outdated = true;
    m_check.clear();
    checkIfOutdated();
}

void ChecksPage::checkIfOutdated()
{
    if (m_outdated && isVisible() && dataset().state() == ScanState::Ready) {
        m_outdated = false;
        const QString label = dataset().label();
        const std::optional<SourceSpec> test = testTable();
        m_check.start({.table = dataset().source(),
                       .label = dataset().schema()->find(label) ? label : QString(),
                       .summary = dataset().summary()},
                      test ? dataset().recipe().testRowsAsShown(*test) : nullptr);
    }
    refresh();
}

QString ChecksPage::waitingText() const
{
    if (m_check.isRunning()) {
        const Progress progress = m_check.progress();
        const QString stage = progress.stage.isEmpty() ? tr("Checking") : progress.stage;
        return progress.fraction() < 0
                   ? tr("%1…").arg(stage)
                   : tr("%1… %2%").arg(stage).arg(int(100 * progress.fraction()));
    }
    if (m_check.error())
        return tr("The checks could not finish.");
    if (dataset().spec().options.follow)
        return tr("The checks need the whole table, so they wait until Follow is switched off.");
    return m_outdated ? tr("The checks start when the whole table has been scanned.")
                      : tr("The checks were cancelled.");
}

void ChecksPage::refresh()
{
    const auto &report = m_check.report();
    const ScanState state = dataset().state();
    const bool running = m_check.isRunning();
    const QString action = running ? tr("Cancel the checks") : tr("Check again");
    m_startOrStop->setIcon(theme::icon(running ? "stop" : "play"));
    m_startOrStop->setToolTip(action);
    m_startOrStop->setAccessibleName(action);
    m_startOrStop->setVisible(
        running || (!report && (state == ScanState::Ready || state == ScanState::Stopped)));
    m_status->setText(report ? report->scope() : QString());
    m_status->setToolTip(report ? plainToolTip(report->scope()) : QString());
    m_label->offer(dataset().schema()->names(), dataset().label());
    m_chooseTest->setText(m_chosenTest ? tr("Remove Test File") : tr("Test File…"));

    m_save->setEnabled(report && !running);

    if (m_check.error())
        m_problem->showMessage(Banner::Tone::Problem, windowMessage(*m_check.error()));
    else
        m_problem->hide();
    m_waiting->setText(waitingText());
    m_waiting->setVisible(!report);
    m_tabs->setVisible(report != nullptr);
    if (report && report != m_shown)
        showReport(report);
}

void ChecksPage::showReport(const std::shared_ptr<const CheckReport> &report)
{
    // As a report grows, only its baseline changes.
    if (!m_shown || m_shown->sample != report->sample) {
        m_findings->showFindings(report->findings);
        m_tabs->setTabText(0, report->findings.isEmpty()
                                  ? tr("Findings")
                                  : tr("Findings (%1)").arg(report->findings.size()));
        m_relations->showReport(report);
    }
    m_shown = report;
    const auto &baseline = report->baseline;
    m_verdict->setText(baseline              ? baseline->verdict()
                       : m_check.isRunning() ? tr("Learning…")
                                             : tr("A baseline needs a label of classes or numbers, "
                                                  "a feature that is not free text, and 25 rows."));
    m_inFileOrder->showChart(baseline ? baseline->chart(false) : Chart());
    m_shuffled->showChart(baseline ? baseline->chart(true) : Chart());
}

void ChecksPage::chooseTestTable()
{
    const QStringList paths = m_chosenTest ? QStringList() : askForTables(this);
    if (paths.isEmpty() && !m_chosenTest)
        return;
    m_chosenTest.reset();
    if (Job job; !paths.isEmpty())
        m_chosenTest = testSpecFor(dataset().spec(), paths, {}, job);
    outdate();
}

void ChecksPage::saveReport()
{
    const QString title = tr("Save Report");
    const QString path = askSavePath(this, title, tr("%1 report").arg(dataset().title()),
                                     {{tr("Web page"), "html"}});
    if (path.isEmpty())
        return;
    const auto write = [path, report = m_shown, recipe = dataset().recipe().recipe(),
                        test = testTable()](Job &) {
        requireNotAnInput(path, filesOf(recipe.source) + filesOf(test.value_or(SourceSpec())));
        const auto known = knownTable(recipe.source);
        writeWhole(path,
                   reportAsHtml(*report, {recipe.toJson(), known ? known->citation : QString()}));
        return Delivery();
    };
    workspace().jobs().add(title, &dataset(), write);
}

} // namespace riffle

#include "widgets/statistics/statistics_page.h"

#include "core/wording.h"
#include "statistics/figure_text.h"
#include "statistics/figures.h"
#include "storage/output_file.h"
#include "storage/whole_file.h"
#include "widgets/charts/figure_table.h"
#include "widgets/parts/column_choice.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/parts/theme.h"
#include "widgets/statistics/column_details.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFileInfo>
#include <QSplitter>

namespace riffle {

namespace {

bool canBeFollowed(const Dataset &dataset)
{
    const SourceSpec &spec = dataset.spec();
    return dataset.isFile() && !dataset.isPreview() && spec.paths.size() == 1
           && QFileInfo(spec.paths.first()).isFile() && dataset.members().isEmpty()
           && dataset.source() && dataset.source()->textRecords();
}

} // namespace

StatisticsPage::StatisticsPage(Dataset &dataset, Workspace &workspace)
    : Page(dataset, workspace)
    , m_status(plainLabel())
    , m_pause(iconButton("pause", tr("Pause")))
    , m_stop(iconButton("stop", tr("Cancel the scan")))
    , m_follow(new QCheckBox(tr("F&ollow")))
    , m_weight(new ColumnChoice(tr("Weight"), tr("None")))
    , m_by(new ColumnChoice(tr("Class"), tr("None")))
    , m_save(iconButton("save", tr("Save figures…")))
    , m_table(new FigureTable(tr("Columns")))
    , m_details(new ColumnDetails)
{
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_table);
    splitter->addWidget(m_details);
    splitter->setSizes({4400, 5600});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(theme::spacing / 2);
    layout->addLayout(makeToolBar());
    layout->addWidget(splitter, 1);
    setFocusProxy(m_table);

    connect(m_table, &FigureTable::currentRowChanged, this, [this](int row) {
        m_column = row;
        showCharts();
        m_details->showFigures();
    });
    connect(m_details, &ColumnDetails::stepRequested, this, &Page::stepRequested);
    // Text costs more to draw than charts do, and could not be read at their pace.
    m_figuresDue.setSingleShot(true);
    m_figuresDue.setInterval(500);
    connect(&m_figuresDue, &QTimer::timeout, this, &StatisticsPage::refresh);
    connect(&dataset, &Dataset::summaryChanged, this, [this] {
        if (m_table->model()->rowCount() != int(this->dataset().summary()->columns.size()))
            refresh();
        else if (isVisible())
            showCharts();
        if (!m_figuresDue.isActive())
            m_figuresDue.start();
    });
    connect(&dataset, &Dataset::stateChanged, this, &StatisticsPage::refresh);
}

QLayout *StatisticsPage::makeToolBar()
{
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_follow->setToolTip(tr("Keep reading as the file grows"));
    m_weight->setToolTip(tr("The column that weighs each row in means and standard deviations"));
    m_by->setToolTip(tr("The column whose values split the figures into classes"));
    connect(m_pause, &QToolButton::clicked, this, &StatisticsPage::pauseOrGoOn);
    connect(m_stop, &QToolButton::clicked, &dataset(), &Dataset::stopScan);
    connect(m_follow, &QCheckBox::clicked, this, &StatisticsPage::follow);
    connect(m_weight, &QComboBox::activated, this, &StatisticsPage::applyChoices);
    connect(m_by, &QComboBox::activated, this, &StatisticsPage::applyChoices);
    connect(m_save, &QToolButton::clicked, this, &StatisticsPage::saveFigures);

    auto *bar = new QHBoxLayout;
    bar->setContentsMargins(theme::spacing, theme::spacing / 2, theme::spacing, 0);
    bar->setSpacing(theme::spacing);
    bar->addWidget(m_pause);
    bar->addWidget(m_stop);
    bar->addWidget(m_status, 1);
    bar->addWidget(m_follow);
    bar->addWidget(m_weight->label(tr("&Weight")));
    bar->addWidget(m_weight);
    bar->addWidget(m_by->label(tr("&Class")));
    bar->addWidget(m_by);
    bar->addWidget(m_save);
    return bar;
}

void StatisticsPage::refresh()
{
    if (!isVisible())
        return;
    showState();
    showChoices();
    const auto summary = dataset().summary();
    QList<FigureTable::Heading> headings;
    for (const auto &[text, isNumber] : overviewHeadings())
        headings << FigureTable::Heading{text, isNumber};
    const auto columns = int(summary->columns.size());
    m_table->showRows(headings, columns, [summary](int row) {
        return overviewOf(summary->columns[std::size_t(row)]);
    });
    if (!m_table->currentIndex().isValid() && columns > 0)
        m_table->selectRow(m_column < columns ? m_column : 0);
    showCharts();
    m_details->showFigures();
}

void StatisticsPage::showCharts()
{
    m_details->showCharts(dataset().summary(), std::size_t(m_column),
                          dataset().state() == ScanState::Scanning);
}

void StatisticsPage::showState()
{
    const ScanState state = dataset().state();
    const TableSummary &summary = *dataset().summary();
    const bool running = state == ScanState::Scanning || state == ScanState::Paused;
    const QString action = state == ScanState::Scanning ? tr("Pause")
                           : state == ScanState::Paused ? tr("Resume")
                                                        : tr("Scan again");
    m_pause->setIcon(theme::icon(state == ScanState::Scanning ? "pause" : "play"));
    m_pause->setToolTip(action);
    m_pause->setAccessibleName(action);
    m_pause->setVisible(state != ScanState::Opening && state != ScanState::Ready);
    m_stop->setVisible(running);
    m_save->setEnabled(!summary.columns.empty());

    QString text = certaintyText(summary);
    if (state == ScanState::Paused)
        text = tr("Paused. %1").arg(text);
    else if (state == ScanState::Stopped)
        text = tr("Cancelled. %1").arg(text);
    m_status->setText(text);
    m_status->setToolTip(plainToolTip(text));
}

void StatisticsPage::showChoices()
{
    const Schema &schema = *dataset().schema();
    const TableSummary &summary = *dataset().summary();
    const SummaryOptions &options = dataset().summaryOptions();
    QStringList weights;
    QStringList classes;
    for (std::size_t i = 0; i < schema.size(); ++i) {
        const Field &field = schema[i];
        const ColumnSummary *column = i < summary.columns.size() ? &summary.columns[i] : nullptr;
        const bool few = column && column->distinct && column->distinct->value <= mostCategories;
        if (field.name == options.weight
            || (isNumeric(field.type) && column && column->totals.min >= 0))
            weights << field.name;
        if (field.name == options.by || (few && field.type != Type::Tensor))
            classes << field.name;
    }
    const bool marked = options.weight.isEmpty() && !options.unweighted && schema.weight;
    m_weight->offer(weights, marked ? schema[*schema.weight].name : options.weight);
    m_by->offer(classes, options.by);
    m_follow->setChecked(dataset().spec().options.follow);
    m_follow->setVisible(m_follow->isChecked() || canBeFollowed(dataset()));
}

void StatisticsPage::applyChoices()
{
    const QString weight = m_weight->column();
    const SummaryOptions options{.weight = weight,
                                 .by = m_by->column(),
                                 .unweighted = weight.isEmpty() && dataset().schema()->weight};
    if (options != dataset().summaryOptions())
        dataset().scan(options);
}

void StatisticsPage::pauseOrGoOn()
{
    const ScanState state = dataset().state();
    if (state == ScanState::Scanning || state == ScanState::Paused)
        dataset().setPaused(state == ScanState::Scanning);
    else
        dataset().scan(dataset().summaryOptions());
}

void StatisticsPage::follow(bool on)
{
    ReadOptions options = dataset().spec().options;
    options.follow = on;
    dataset().reopen(options);
}

void StatisticsPage::saveFigures()
{
    const QString title = tr("Save Figures");
    const QString path = askSavePath(this, title, tr("%1 statistics").arg(dataset().title()),
                                     {{tr("CSV table"), "csv"}, {tr("JSON"), "json"}});
    if (path.isEmpty())
        return;
    const auto write = [path, summary = dataset().summary(), spec = dataset().spec()](Job &) {
        requireNotAnInput(path, filesOf(spec));
        writeWhole(path, figuresForFile(*summary, path));
        return Delivery();
    };
    workspace().jobs().add(title, &dataset(), write);
}

} // namespace riffle

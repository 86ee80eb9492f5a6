#include "widgets/statistics/column_details.h"

#include "core/wording.h"
#include "statistics/charts/column_charts.h"
#include "statistics/figure_text.h"
#include "widgets/charts/chart_view.h"
#include "widgets/charts/figure_table.h"
#include "widgets/parts/theme.h"
#include "workspace/table/outline.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QSplitter>
#include <QTabWidget>

namespace riffle {

namespace {

QList<QStringList> furtherFigures(const ColumnSummary &column)
{
    const TotalsText totals(column.totals, column.valueType);
    QList<QStringList> rows{{tr("Distinct"), distinctText(column, true)}};
    if (column.quantiles.empty())
        return rows << QStringList{tr("Count"), totals.count}
                    << QStringList{tr("Missing"), totals.missing};
    rows << QStringList{tr("Minimum"), totals.min};
    for (std::size_t i = 0; i < quantileLevels.size(); ++i) {
        const double level = quantileLevels[i];
        rows << QStringList{level == 0.5 ? tr("Median") : tr("%1%").arg(level * 100),
                            quantileText(column, column.quantiles[i], true)};
    }
    return rows << QStringList{tr("Maximum"), totals.max};
}

QList<QStringList> frequentFigures(const ColumnSummary &column)
{
    QList<QStringList> rows;
    for (const FrequentValue &value : column.top) {
        rows << QStringList{valueText(value), countText(value),
                            shareText(double(value.count) / double(column.totals.count))};
    }
    return rows;
}

} // namespace

ColumnDetails::ColumnDetails()
    : m_tabs(new QTabWidget)
    , m_figures(new FigureTable(tr("Quantiles")))
    , m_frequent(new FigureTable(tr("Frequent values")))
    , m_classes(new FigureTable(tr("Classes")))
    , m_features(new FigureTable(tr("Features")))
    , m_distribution(new ChartView)
    , m_trace(new ChartView)
    , m_logarithmic(new QCheckBox(tr("Log scale")))
{
    m_distribution->setObjectName("distribution");
    m_figures->horizontalHeader()->hide();
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_figures, tr("Figures"));
    m_tabs->addTab(m_frequent, tr("Frequent"));
    m_tabs->addTab(m_classes, tr("Classes"));
    m_tabs->addTab(m_features, tr("Features"));
    connect(m_distribution, &ChartView::barClicked, this, [this](std::size_t bar) {
        if (const auto step = filterForBars(m_summary->columns[m_column], bar, bar + 1))
            emit stepRequested(*step);
    });

    m_logarithmic->setChecked(true);
    m_logarithmic->setFont(theme::font(0.88));
    m_logarithmic->setToolTip(tr("Give the first rows as much room as the later ones"));
    connect(m_logarithmic, &QCheckBox::toggled, this, &ColumnDetails::drawCharts);
    auto *overTrace = new QGridLayout(m_trace);
    overTrace->setContentsMargins(4, 0, 4, 2);
    overTrace->addWidget(m_logarithmic, 0, 0, Qt::AlignBottom | Qt::AlignRight);

    auto *splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_tabs);
    splitter->addWidget(m_distribution);
    splitter->addWidget(m_trace);
    splitter->setSizes({2600, 3700, 3700});
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);
}

const ColumnSummary &ColumnDetails::column() const
{
    static const ColumnSummary none;
    return m_column < m_summary->columns.size() ? m_summary->columns[m_column] : none;
}

void ColumnDetails::showCharts(std::shared_ptr<const TableSummary> summary, std::size_t column,
                               bool growing)
{
    m_summary = std::move(summary);
    m_column = column;
    m_growing = growing;
    drawCharts();
}

void ColumnDetails::drawCharts()
{
    const auto show = [this](ChartView &view, Chart chart) {
        chart.growing = m_growing;
        view.showChart(std::move(chart));
    };
    show(*m_distribution, distributionChart(column()));
    show(*m_trace, traceChart(column(), m_logarithmic->isChecked()));
    m_trace->setVisible(!column().trace.empty());
    m_distribution->setPlaceholder(m_summary->columns.empty()   ? tr("Reading…")
                                   : column().totals.count == 0 ? tr("This column has no values.")
                                                                : tr("No value is frequent."));
}

void ColumnDetails::showFigures()
{
    m_figures->showRows({{tr("Figure"), false}, {tr("Value")}}, furtherFigures(column()));
    m_frequent->showRows({{tr("Value"), false}, {tr("Count")}, {tr("Share")}},
                         frequentFigures(column()));
    showClasses();
    showFeatures(column());
}

void ColumnDetails::showClasses()
{
    const int tab = m_tabs->indexOf(m_classes);
    const bool split = !m_summary->classes.empty() && m_column < m_summary->columns.size();
    const bool isNew = split && !m_tabs->isTabVisible(tab);
    if (split != m_tabs->isTabVisible(tab))
        m_tabs->setTabVisible(tab, split);
    if (isNew)
        m_tabs->setCurrentIndex(tab);
    const auto rowText = [summary = m_summary, column = m_column](int row) -> QStringList {
        const ClassSummary &group = summary->classes[std::size_t(row)];
        const TotalsText text(group.columns[column], summary->columns[column].valueType);
        return {labelText(group), text.mean, text.deviation, text.count,
                text.missing,     text.min,  text.max};
    };
    m_classes->showRows({{m_summary->options.by, false},
                         {tr("Mean")},
                         {tr("Std")},
                         {tr("Count")},
                         {tr("Missing")},
                         {tr("Min")},
                         {tr("Max")}},
                        split ? int(m_summary->classes.size()) : 0, rowText);
}

void ColumnDetails::showFeatures(const ColumnSummary &column)
{
    const int tab = m_tabs->indexOf(m_features);
    if (m_tabs->isTabVisible(tab) != (column.features != nullptr))
        m_tabs->setTabVisible(tab, column.features != nullptr);
    const auto rowText = [features = column.features](int row) -> QStringList {
        const TotalsText text((*features)[std::size_t(row)], Type::Real);
        return {QString::number(row), text.mean, text.deviation, text.min, text.max, text.missing};
    };
    m_features->showRows(
        {{tr("Feature")}, {tr("Mean")}, {tr("Std")}, {tr("Min")}, {tr("Max")}, {tr("Missing")}},
        column.features ? int(column.features->size()) : 0, rowText);
}

} // namespace riffle

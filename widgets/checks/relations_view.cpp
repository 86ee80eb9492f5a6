#include "widgets/checks/relations_view.h"

#include "widgets/charts/chart_view.h"
#include "widgets/checks/heat_map.h"
#include "widgets/parts/column_choice.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QBoxLayout>
#include <QSplitter>

namespace riffle {

RelationsView::RelationsView()
    : m_heatMap(new HeatMap)
    , m_x(new ColumnChoice(tr("X")))
    , m_y(new ColumnChoice(tr("Y")))
    , m_colour(new ColumnChoice(tr("Colour"), tr("None")))
    , m_scatter(new ChartView)
{
    auto *choices = new QHBoxLayout;
    choices->setContentsMargins(theme::spacing, 4, theme::spacing, 0);
    for (ColumnChoice *choice : {m_x, m_y, m_colour}) {
        choice->setMinimumContentsLength(5);
        choices->addWidget(plainLabel(choice->accessibleName()));
        choices->addWidget(choice, 1);
        connect(choice, &QComboBox::currentIndexChanged, this, &RelationsView::plot);
    }
    m_scatter->setPlaceholder(tr("There are no columns to plot."));
    connect(m_heatMap, &HeatMap::pairChosen, this, &RelationsView::choosePair);

    auto *right = new QWidget;
    auto *column = new QVBoxLayout(right);
    column->setContentsMargins({});
    column->addLayout(choices);
    column->addWidget(m_scatter, 1);
    auto *splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_heatMap);
    splitter->addWidget(right);
    splitter->setSizes({5000, 5000});
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);
}

void RelationsView::showReport(std::shared_ptr<const CheckReport> report)
{
    constexpr double mostClasses = 30;
    m_report = std::move(report);
    m_plottable.clear();
    QStringList classes;
    for (const ColumnSummary &column : m_report->summary->columns) {
        if (column.type == Type::Text)
            continue;
        m_plottable << column.name;
        if (column.type != Type::Tensor && column.distinct->value <= mostClasses)
            classes << column.name;
    }
    m_colour->offer(classes, m_report->label);

    const Correlations &correlations = m_report->correlations;
    m_heatMap->showCorrelations(correlations);
    std::pair pair(m_plottable.value(0), m_plottable.value(m_plottable.size() - 1));
    double strongest = 0;
    for (std::size_t a = 0; a < correlations.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (const double strength = std::abs(correlations.at(a, b));
                strength > strongest && strength < 0.95) {
                strongest = strength;
                pair = {correlations.names[qsizetype(b)], correlations.names[qsizetype(a)]};
            }
        }
    }
    if (m_plottable.contains(m_x->column()) && m_plottable.contains(m_y->column()))
        pair = {m_x->column(), m_y->column()};
    choosePair(pair.first, pair.second);
}

void RelationsView::choosePair(const QString &x, const QString &y)
{
    m_x->offer(m_plottable, x);
    m_y->offer(m_plottable, y);
    plot();
}

void RelationsView::plot()
{
    const TableSample &sample = *m_report->sample;
    const auto x = sample.schema().find(m_x->column());
    const auto y = sample.schema().find(m_y->column());
    m_scatter->showChart(x && y ? sample.scatter(*x, *y, sample.schema().find(m_colour->column()))
                                : Chart());
    m_heatMap->markPair(m_x->column(), m_y->column());
}

} // namespace riffle

#include "widgets/checks/findings_view.h"

#include "core/wording.h"
#include "widgets/charts/chart_view.h"
#include "widgets/charts/figure_table.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QSplitter>
#include <QStackedWidget>

namespace riffle {

FindingsView::FindingsView()
    : m_list(new QListWidget)
    , m_message(plainLabel())
    , m_remedies(new QHBoxLayout)
    , m_evidence(new QStackedWidget)
    , m_chart(new ChartView)
    , m_table(new FigureTable(tr("Evidence")))
{
    m_list->setAccessibleName(tr("Findings"));
    m_list->setIconSize({20, 20});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_message->setWordWrap(true);
    m_message->setFont(theme::font(1.1));
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_chart->setPlaceholder(tr("No sign of a bad order, a leak, duplicates or a faulty column."));
    m_evidence->addWidget(m_chart);
    m_evidence->addWidget(m_table);

    auto *details = new QWidget;
    auto *column = new QVBoxLayout(details);
    column->setContentsMargins(theme::spacing, theme::spacing, 0, 0);
    column->setSpacing(theme::spacing);
    column->addWidget(m_message);
    column->addLayout(m_remedies);
    column->addWidget(m_evidence, 1);
    auto *splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_list);
    splitter->addWidget(details);
    splitter->setSizes({2800, 7200});
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);

    connect(m_list, &QListWidget::currentRowChanged, this, &FindingsView::showFinding);
    connect(m_table, &QTableView::activated, this, [this](const QModelIndex &cell) {
        if (const auto row = m_findings[m_list->currentRow()].tableRows.value(cell.row()))
            emit rowRequested(*row);
    });
}

void FindingsView::showFindings(const QList<Finding> &findings)
{
    m_list->clear();
    m_findings = findings;
    for (const Finding &finding : findings) {
        const QString about =
            finding.columns.isEmpty() ? tr("Whole rows") : listedNames(finding.columns, 2);
        auto *item = new QListWidgetItem(finding.isGrave() ? theme::icon("problem", theme::danger)
                                                           : theme::icon("warning", theme::warning),
                                         finding.title() + u'\n' + about, m_list);
        item->setSizeHint({0, 2 * fontMetrics().height() + 14});
        item->setToolTip(plainToolTip(finding.message));
    }
    m_list->setVisible(!findings.isEmpty());
    if (findings.isEmpty())
        showFinding(-1);
    else
        m_list->setCurrentRow(0);
}

void FindingsView::showFinding(int index)
{
    const Finding finding =
        m_findings.value(index, {.message = tr("Nothing was found that would spoil training.")});
    m_message->setText(finding.message);
    clearLayout(*m_remedies);
    for (const Finding::Remedy &remedy : finding.remedies) {
        const QString label =
            withoutMnemonics(fontMetrics().elidedText(remedy.label, Qt::ElideRight, 320));
        QPushButton *button =
            m_remedies->count() == 0 ? primaryButton(label) : new QPushButton(label);
        button->setToolTip(tr("Add this step to the recipe"));
        connect(button, &QPushButton::clicked, this,
                [this, step = remedy.step] { emit stepRequested(step); });
        m_remedies->addWidget(button);
    }
    m_remedies->addStretch();

    m_chart->showChart(finding.chart);
    QList<FigureTable::Heading> headings;
    for (const QString &heading : finding.table.value(0))
        headings << FigureTable::Heading{heading, false};
    m_table->showRows(headings, finding.table.mid(1));
    m_evidence->setCurrentIndex(finding.table.isEmpty() ? 0 : 1);
}

} // namespace riffle

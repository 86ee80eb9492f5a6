#include "widgets/statistics/shuffle_report_view.h"

#include "core/wording.h"
#include "statistics/charts/column_charts.h"
#include "widgets/charts/chart_view.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/column_choice.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QGridLayout>

#include <cmath>

namespace riffle {

namespace {

QLabel *tallyLabel(const QString &pattern, const RowTally &tally)
{
    QLabel *label =
        plainLabel(pattern.arg(counted(tally.rows, tr("row"), tr("rows")), tally.checksumText()));
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setAlignment(Qt::AlignCenter);
    return label;
}

Chart positionChart(const QString &title, const CellAxis &axis, const Column &cells,
                    const RowSample &sample)
{
    Series points{.kind = Series::Kind::Points, .name = axis.axis().title};
    for (std::size_t i = 0; i < std::min(cells.size(), sample.positions().size()); ++i)
        points.marks.push_back({double(sample.positions()[i] + 1), axis.placeOf(cells, i)});
    return {.title = title,
            .x = {.title = tr("Row"), .type = Type::Integer},
            .y = axis.axis(),
            .series = {std::move(points)}};
}

/// The column whose neighbouring cells the shuffle parted most.
QString mostChanged(const StoredBatch &before, const StoredBatch &after)
{
    constexpr std::size_t mostTried = 50;
    std::pair<double, std::size_t> best{};
    for (std::size_t index = 0; index < std::min(before.schema().size(), mostTried); ++index) {
        const CellAxis axis(before.schema()[index], {&before.column(index), &after.column(index)});
        const auto unevenness = [&](const Column &cells) {
            double sum = 0;
            for (std::size_t row = 1; row < cells.size(); ++row)
                sum +=
                    std::fmax(std::abs(axis.placeOf(cells, row) - axis.placeOf(cells, row - 1)), 0);
            return sum;
        };
        const double change = unevenness(after.column(index)) / unevenness(before.column(index));
        if (change > best.first)
            best = {change, index};
    }
    return before.schema().names().value(qsizetype(best.second));
}

} // namespace

ShuffleReportView::ShuffleReportView(ShuffleReport report, const QString &column, QWidget *parent)
    : QWidget(parent)
    , m_report(std::move(report))
    , m_column(new ColumnChoice(tr("Column")))
    , m_before(new ChartView)
    , m_after(new ChartView)
{
    auto *verdict = new Banner;
    auto *choice = new QHBoxLayout;
    choice->addWidget(plainLabel(tr("Column")));
    choice->addWidget(m_column);
    choice->addWidget(captionLabel(tr("in a sample of the rows")), 1);
    m_column->setMinimumContentsLength(16);
    connect(m_column, &QComboBox::currentIndexChanged, this, &ShuffleReportView::showColumn);

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(theme::spacing);
    layout->addWidget(verdict, 0, 0, 1, 2);
    layout->addLayout(choice, 1, 0, 1, 2);
    layout->addWidget(m_before, 2, 0);
    layout->addWidget(m_after, 2, 1);
    layout->addWidget(tallyLabel(tr("%1 in, checksum %2"), m_report.before), 3, 0);
    layout->addWidget(tallyLabel(tr("%1 out, checksum %2"), m_report.after), 3, 1);
    layout->setRowStretch(2, 1);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);

    verdict->setClosable(false);
    if (m_report.before.rows == m_report.after.rows
        && m_report.before.checksum == m_report.after.checksum)
        verdict->showMessage(
            Banner::Tone::Success,
            tr("The checksums agree: every row came out unchanged, and only once."));
    else
        verdict->showMessage(Banner::Tone::Problem,
                             tr("The rows that came out differ from those that went in."));
    loadSamples(column);
}

void ShuffleReportView::loadSamples(const QString &column)
{
    const auto showText = [this](const QString &text) {
        m_before->setPlaceholder(text);
        m_after->setPlaceholder(text);
    };
    const auto load = [this, column, showText, report = m_report](Job &job) -> Delivery {
        const std::shared_ptr<const StoredBatch> before = report.before.sample.values(job);
        const std::shared_ptr<const StoredBatch> after = report.after.sample.values(job);
        return [this, column, showText, before, after, changed = mostChanged(*before, *after)] {
            m_rowsBefore = before;
            m_rowsAfter = after;
            const QStringList names = before->schema().names();
            m_column->offer(names, names.contains(column) ? column : changed);
            showText(tr("There are no rows to show."));
            showColumn();
        };
    };
    showText(tr("Reading…"));
    m_loading.start(load,
                    {.failed = [showText](const Error &error) { showText(error.message()); }});
}

void ShuffleReportView::showColumn()
{
    const auto index = m_rowsBefore->schema().find(m_column->column());
    if (!index)
        return;
    const Column &before = m_rowsBefore->column(*index);
    const Column &after = m_rowsAfter->column(*index);
    const CellAxis axis(m_rowsBefore->schema()[*index], {&before, &after});
    std::array charts{positionChart(tr("Before the shuffle"), axis, before, m_report.before.sample),
                      positionChart(tr("After the shuffle"), axis, after, m_report.after.sample)};
    for (std::size_t i = 0; i < charts.size(); ++i) {
        for (const Mark &mark : charts[1 - i].series[0].marks)
            charts[i].y.covers.push_back(mark.y);
    }
    m_before->showChart(std::move(charts[0]));
    m_after->showChart(std::move(charts[1]));
}

} // namespace riffle

#include "widgets/jobs/job_strip.h"

#include "widgets/jobs/progress_row.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace riffle {

JobStrip::JobStrip(JobQueue &jobs, QWidget *parent)
    : QWidget(parent)
    , m_outcomes(new QVBoxLayout)
    , m_rows(new QVBoxLayout)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme::spacing, 0, theme::spacing, 0);
    layout->setSpacing(4);
    layout->addLayout(m_outcomes);
    layout->addLayout(m_rows);
    connect(&jobs, &JobQueue::added, this, &JobStrip::addRow);
    connect(&jobs, &JobQueue::failedUnheard, this,
            [this](const QString &title, const Error &error) {
                addOutcome()->showMessage(Banner::Tone::Problem,
                                          tr("%1 failed. %2").arg(title, windowMessage(error)));
            });
}

Banner *JobStrip::addOutcome()
{
    constexpr int mostOutcomes = 2;
    if (m_outcomes->count() == mostOutcomes)
        delete m_outcomes->itemAt(0)->widget();
    auto *banner = new Banner(this);
    m_outcomes->addWidget(banner);
    connect(banner, &Banner::dismissed, banner, &QObject::deleteLater);
    return banner;
}

void JobStrip::dismissSuccesses()
{
    for (Banner *banner : findChildren<Banner *>()) {
        if (banner->tone() == Banner::Tone::Success)
            delete banner;
    }
}

void JobStrip::addRow(QueuedJob *job)
{
    auto *row = new ProgressRow(job->title(), [job] {
        return job->isWaiting() ? Progress{.stage = tr("Waiting")} : job->progress();
    });
    connect(row->addButton(tr("Cancel")), &QPushButton::clicked, job, &QueuedJob::cancel);
    connect(job, &QueuedJob::ended, row, &QWidget::hide);
    connect(job, &QueuedJob::ended, row, &QObject::deleteLater);
    m_rows->addWidget(row);
    row->show();
}

} // namespace riffle

#pragma once

#include "workspace/job_queue.h"

#include <QWidget>

class QVBoxLayout;

namespace riffle {

class Banner;

/// A row for each job while it runs, and a banner for how the last few ended.
class JobStrip : public QWidget
{
    Q_OBJECT

public:
    explicit JobStrip(JobQueue &jobs, QWidget *parent = nullptr);

    /// A hidden banner for the caller to fill. It may push out the oldest.
    Banner *addOutcome();

private:
    void addRow(QueuedJob *job);

    QVBoxLayout *m_outcomes;
    QVBoxLayout *m_rows;
};

} // namespace riffle

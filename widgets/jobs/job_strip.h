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
    /// Makes way for the outcome of a new export. Problems stay until they are dismissed.
    void dismissSuccesses();

private:
    void addRow(QueuedJob *job);

    QVBoxLayout *m_outcomes;
    QVBoxLayout *m_rows;
};

} // namespace riffle

#pragma once

#include "core/source.h"
#include "workspace/job_queue.h"

#include <QDialog>

namespace riffle {

/// Lists the rows that were set aside, and saves all of them. It deletes itself when closed.
class BadRowsDialog : public QDialog
{
    Q_OBJECT

public:
    BadRowsDialog(std::shared_ptr<Source> source, JobQueue &jobs, QWidget *parent);

private:
    void save();

    std::shared_ptr<Source> m_source;
    JobQueue &m_jobs;
    Background m_listing;
};

} // namespace riffle

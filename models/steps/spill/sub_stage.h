#pragma once

#include "core/job.h"

namespace riffle {

/// Names work that a scan must do before its first batch, and then restores the job's stage.
class SubStage
{
public:
    SubStage(Job &job, const QString &stage)
        : m_job(job)
        , m_outer(job.progress().stage)
    {
        job.beginStage(stage);
    }
    SubStage(const SubStage &) = delete;
    ~SubStage() { m_job.beginStage(m_outer); }

private:
    Job &m_job;
    QString m_outer;
};

/// Waits for another job's long piece of work, and can be cancelled meanwhile.
inline std::unique_lock<std::timed_mutex> lockPatiently(std::timed_mutex &mutex, Job &job)
{
    while (!mutex.try_lock_for(std::chrono::milliseconds(50)))
        job.checkpoint();
    return {mutex, std::adopt_lock};
}

} // namespace riffle

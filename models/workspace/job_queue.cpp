#include "workspace/job_queue.h"

#include <QMetaMethod>

#include <utility>

namespace riffle {

QueuedJob::QueuedJob(QString title, QObject *receiver, Work work, JobQueue *queue)
    : QObject(queue)
    , m_queue(*queue)
    , m_title(std::move(title))
    , m_receiver(receiver)
    , m_work(std::move(work))
{
}

void QueuedJob::cancel()
{
    if (m_background.isRunning()) {
        m_background.job()->cancel();
    } else if (std::exchange(m_work, {})) {
        emit cancelled();
        emit ended();
    }
}

void QueuedJob::start()
{
    auto work = [this, wanted = std::exchange(m_work, {})](Job &job) -> Delivery {
        return [this, delivery = wanted(job)] {
            if (m_receiver && delivery)
                delivery();
            emit ended();
        };
    };
    const auto fail = [this](const Error &error) {
        if (isSignalConnected(QMetaMethod::fromSignal(&QueuedJob::failed)))
            emit failed(error);
        else
            emit m_queue.failedUnheard(m_title, error);
        emit ended();
    };
    const auto giveUp = [this] {
        emit cancelled();
        emit ended();
    };
    m_background.start(std::move(work), {.failed = fail, .cancelled = giveUp});
}

QueuedJob *JobQueue::add(const QString &title, QObject *receiver, Work work)
{
    auto *job = new QueuedJob(title, receiver, std::move(work), this);
    connect(job, &QueuedJob::ended, this, [this, job] {
        m_jobs.removeOne(job);
        job->deleteLater();
        startNext();
    });
    m_jobs << job;
    startNext();
    emit added(job);
    return job;
}

QList<QueuedJob *> JobQueue::jobsFor(const QObject *receiver) const
{
    QList<QueuedJob *> jobs = m_jobs;
    jobs.removeIf([receiver](const QueuedJob *job) { return job->m_receiver != receiver; });
    return jobs;
}

void JobQueue::startNext()
{
    for (QueuedJob *job : m_jobs.mid(0, mostAtOnce)) {
        if (job->isWaiting())
            job->start();
    }
}

} // namespace riffle

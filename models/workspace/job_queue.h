#pragma once

#include "workspace/background.h"

#include <QObject>
#include <QPointer>

namespace riffle {

class JobQueue;

/// One job that the user started: an export, a download. It is deleted after it has ended.
class QueuedJob : public QObject
{
    Q_OBJECT

public:
    const QString &title() const { return m_title; }
    bool isWaiting() const { return m_work != nullptr; }
    Progress progress() const { return m_background.progress(); }
    /// The job ends once its work has unwound and removed what it had written.
    void cancel();

signals:
    void failed(const riffle::Error &error);
    void cancelled();
    /// However it ended, and after its delivery or the signals above.
    void ended();

private:
    friend class JobQueue;
    QueuedJob(QString title, QObject *receiver, Work work, JobQueue *queue);
    void start();

    JobQueue &m_queue;
    QString m_title;
    QPointer<QObject> m_receiver;
    Work m_work; ///< Until it starts.
    Background m_background;
};

/// The window's jobs, which the job strip shows. A few run at once and the rest wait their turn.
class JobQueue : public QObject
{
    Q_OBJECT

public:
    static constexpr int mostAtOnce = 3;

    using QObject::QObject;

    /// The work's delivery is dropped if `receiver` is gone by then; the work itself goes on.
    QueuedJob *add(const QString &title, QObject *receiver, Work work);
    /// Running and waiting, oldest first.
    const QList<QueuedJob *> &jobs() const { return m_jobs; }
    /// Those added for `receiver`.
    QList<QueuedJob *> jobsFor(const QObject *receiver) const;

signals:
    void added(riffle::QueuedJob *job);
    /// A job failed, and nothing is connected to its own failed().
    void failedUnheard(const QString &title, const riffle::Error &error);

private:
    void startNext();

    QList<QueuedJob *> m_jobs;
};

} // namespace riffle

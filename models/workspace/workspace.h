#pragma once

#include "workspace/dataset.h"
#include "workspace/job_queue.h"

namespace riffle {

/// All that one window has open and running. Pages and panels open tabs and start jobs here.
class Workspace : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// Opens a tab and makes it current. A file that is open already keeps its tab.
    Dataset *open(OpenRequest request);
    void close(Dataset *dataset);
    const QList<Dataset *> &datasets() const { return m_datasets; }

    /// Null when no tab is open.
    Dataset *current() const { return m_current; }
    void setCurrent(Dataset *dataset);

    JobQueue &jobs() { return m_jobs; }

    /// In the background, down to that size. The files of open tabs stay.
    void trimCacheTo(std::uint64_t bytes);

signals:
    void opened(riffle::Dataset *dataset);
    /// The dataset is deleted later, so whatever shows it has time to go.
    void closed(riffle::Dataset *dataset);
    void currentChanged(riffle::Dataset *dataset);
    /// See recentTables().
    void recentChanged();
    void cacheTrimmed(quint64 bytesLeft);

private:
    Dataset *alreadyOpen(const OpenRequest &request) const;

    QList<Dataset *> m_datasets;
    Dataset *m_current = nullptr;
    JobQueue m_jobs;
    Background m_trimming;
};

} // namespace riffle

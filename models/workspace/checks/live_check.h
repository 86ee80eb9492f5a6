#pragma once

#include "checks/check.h"
#include "workspace/live_table.h"

#include <QTimer>

namespace riffle {

/// Runs the checks in the background, and holds their report as it grows.
class LiveCheck : public QObject
{
    Q_OBJECT

public:
    explicit LiveCheck(QObject *parent = nullptr);

    /// `openTest` gives the test rows, and may be empty.
    void start(const CheckRequest &request, const LiveTable::Opener &openTest);
    /// Forgets the report and any error.
    void clear();

    bool isRunning() const { return m_background.isRunning(); }
    Progress progress() const { return m_background.progress(); }
    /// Null until there are findings to show.
    const std::shared_ptr<const CheckReport> &report() const { return m_report; }
    const std::optional<Error> &error() const { return m_error; }

signals:
    /// Several times a second while it runs, and when it ends.
    void changed();

private:
    Background m_background;
    QTimer m_poll;
    std::shared_ptr<Mailbox<CheckReport>> m_mailbox;
    std::shared_ptr<const CheckReport> m_report;
    std::optional<Error> m_error;
};

} // namespace riffle

#pragma once

#include "checks/check.h"
#include "formats/open_source.h"
#include "workspace/background.h"

#include <QTimer>

namespace riffle {

/// Runs the checks in the background, and holds their report as it grows.
class LiveCheck : public QObject
{
    Q_OBJECT

public:
    explicit LiveCheck(QObject *parent = nullptr);

    void start(const CheckRequest &request, const std::optional<SourceSpec> &test);
    /// Forgets the report and any error.
    void clear();

    bool isRunning() const { return m_background.isRunning(); }
    Progress progress() const { return isRunning() ? m_background.job()->progress() : Progress(); }
    /// Null until there are findings to show.
    const std::shared_ptr<const CheckReport> &report() const { return m_report; }
    const std::optional<Error> &error() const { return m_error; }

signals:
    /// Several times a second while it runs, and when it ends.
    void changed();

private:
    struct Latest;

    Background m_background;
    QTimer m_poll;
    std::shared_ptr<Latest> m_latest;
    std::shared_ptr<const CheckReport> m_report;
    std::optional<Error> m_error;
};

} // namespace riffle

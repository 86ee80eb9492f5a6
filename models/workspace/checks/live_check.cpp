#include "workspace/checks/live_check.h"

namespace riffle {

struct LiveCheck::Latest
{
    std::mutex mutex;
    std::shared_ptr<const CheckReport> report;
};

LiveCheck::LiveCheck(QObject *parent)
    : QObject(parent)
{
    m_poll.setInterval(40);
    connect(&m_poll, &QTimer::timeout, this, [this] {
        {
            const std::scoped_lock lock(m_latest->mutex);
            m_report = m_latest->report;
        }
        emit changed();
    });
}

void LiveCheck::start(const CheckRequest &request, const std::optional<SourceSpec> &test)
{
    m_report.reset();
    m_error.reset();
    m_latest = std::make_shared<Latest>();
    const auto work = [this, request, test, latest = m_latest](Job &job) -> Delivery {
        CheckRequest withTest = request;
        withTest.test = test ? openSource(*test, job) : nullptr;
        const CheckReport report = check(withTest, job, [&](const CheckReport &growing) {
            const std::scoped_lock lock(latest->mutex);
            latest->report = std::make_shared<CheckReport>(growing);
        });
        return [this, report] {
            m_poll.stop();
            m_report = std::make_shared<CheckReport>(report);
            emit changed();
        };
    };
    const auto fail = [this](const Error &error) {
        m_poll.stop();
        m_error = error;
        emit changed();
    };
    m_background.start(work, {.failed = fail});
    m_poll.start();
    emit changed();
}

void LiveCheck::clear()
{
    m_background.drop();
    m_poll.stop();
    m_report.reset();
    m_error.reset();
    emit changed();
}

} // namespace riffle

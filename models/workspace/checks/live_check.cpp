#include "workspace/checks/live_check.h"

namespace riffle {

LiveCheck::LiveCheck(QObject *parent)
    : QObject(parent)
{
    m_poll.setInterval(40);
    connect(&m_poll, &QTimer::timeout, this, [this] {
        if (auto report = m_mailbox->take())
            m_report = std::move(report);
        emit changed();
    });
}

void LiveCheck::start(const CheckRequest &request, const LiveTable::Opener &openTest)
{
    m_report.reset();
    m_error.reset();
    m_mailbox = std::make_shared<Mailbox<CheckReport>>();
    const auto work = [this, request, openTest, mailbox = m_mailbox](Job &job) -> Delivery {
        CheckRequest withTest = request;
        withTest.test = openTest ? openTest(job) : nullptr;
        const CheckReport report =
            check(withTest, job, [&](const CheckReport &growing) { mailbox->put(growing); });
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

#include "workspace/background.h"

#include "core/resources.h"
#include "core/wording.h"
#include "storage/system/process.h"

#include <QCoreApplication>

#include <thread>
#include <utility>

namespace riffle {

namespace {

/// Threads that nobody joins. The application outlives them, so that cancelled work can still
/// remove its partial output.
class LooseThreads
{
public:
    static LooseThreads &instance()
    {
        static LooseThreads threads;
        return threads;
    }

    void start(std::function<void()> body)
    {
        const std::scoped_lock lock(m_mutex);
        std::thread([this, body = std::move(body)]() mutable {
            std::exchange(body, {})();
            const std::scoped_lock leaving(m_mutex);
            --m_count;
            m_ended.notify_all();
        }).detach();
        ++m_count;
    }

private:
    LooseThreads()
    {
        qAddPostRoutine([] { instance().waitForAll(); });
    }

    void waitForAll()
    {
        std::unique_lock lock(m_mutex);
        m_ended.wait(lock, [this] { return m_count == 0; });
    }

    std::mutex m_mutex;
    std::condition_variable m_ended;
    int m_count = 0;
};

/// The job's edge: whatever the work throws becomes a delivery to one of the handlers.
Delivery outcomeOf(const Work &work, Job &job, const Background::Handlers &handlers)
{
    const auto failure = [&](const Error &error) -> Delivery {
        if (!handlers.failed)
            return {};
        return [failed = handlers.failed, error] { failed(error); };
    };
    try {
        return work(job);
    } catch (const Cancelled &) {
        return handlers.cancelled;
    } catch (const Error &error) {
        return failure(error);
    } catch (const std::bad_alloc &) {
        return failure({{}, tr("The computer ran out of memory."), tr("Close other programs.")});
    } catch (const std::exception &exception) {
        return failure({{}, QString::fromLocal8Bit(exception.what())});
    }
}

} // namespace

struct Background::Run
{
    Run(Background *starter, std::size_t threads)
        : owner(starter)
        , job(threads)
    {
    }

    Background *owner; ///< Null once dropped. Used on the window's thread only.
    Job job;
};

void Background::start(Work work, Handlers handlers, std::size_t threads)
{
    drop();
    m_run = std::make_shared<Run>(this, threads == 0 ? resources().threads : threads);
    LooseThreads::instance().start(
        [run = m_run, work = std::move(work), handlers = std::move(handlers)] {
            if (run->job.threads() > 1)
                lowerThreadPriority(); // The window, and the fetches that it waits for, go first.
            auto deliver = [run, delivery = outcomeOf(work, run->job, handlers)] {
                if (!run->owner)
                    return;
                run->owner->m_run.reset();
                if (delivery)
                    delivery();
            };
            QMetaObject::invokeMethod(qApp, std::move(deliver), Qt::QueuedConnection);
        });
}

void Background::drop()
{
    if (const auto run = std::exchange(m_run, nullptr)) {
        run->owner = nullptr;
        run->job.cancel();
    }
}

Job *Background::job() const
{
    return m_run ? &m_run->job : nullptr;
}

void releaseInBackground(std::shared_ptr<const void> object)
{
    if (object)
        LooseThreads::instance().start([object = std::move(object)] {});
}

} // namespace riffle

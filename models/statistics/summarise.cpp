#include "statistics/summarise.h"

#include "statistics/scan/running_summary.h"

#include <thread>

namespace riffle {

namespace {

/// Hands out digests again once they are committed, with their memory.
class DigestPool
{
public:
    Digest *take()
    {
        const std::scoped_lock lock(m_mutex);
        if (m_free.empty())
            return m_all.emplace_back(std::make_unique<Digest>()).get();
        Digest *const digest = m_free.back();
        m_free.pop_back();
        return digest;
    }

    void giveBack(Digest *digest)
    {
        const std::scoped_lock lock(m_mutex);
        m_free.push_back(digest);
    }

private:
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Digest>> m_all;
    std::vector<Digest *> m_free;
};

/// One pass over a source.
class SummaryScan
{
public:
    SummaryScan(Source &source, const SummaryOptions &options, std::chrono::milliseconds interval,
                std::size_t threads)
        : m_source(source)
        , m_interval(interval)
        , m_plan(source, options)
        , m_memory(m_plan.bytes(), m_plan.bytes())
        , m_running(m_plan, threads)
    {
    }

    TableSummary run(Job &job, const SnapshotHandler &onSnapshot)
    {
        try {
            std::jthread watcher;
            if (onSnapshot)
                watcher =
                    std::jthread([&](const std::stop_token &stop) { watch(stop, onSnapshot); });
            read(job);
        } catch (const Cancelled &) {
            if (onSnapshot)
                onSnapshot(m_running.partial());
            throw;
        }
        return m_running.complete();
    }

private:
    void read(Job &job)
    {
        std::vector<std::unique_ptr<Digester>> digesters(job.threads());
        DigestPool pool;
        const auto visit = [&](const Batch &batch, std::size_t worker) -> Commit {
            if (!digesters[worker])
                digesters[worker] = std::make_unique<Digester>(m_plan);
            Digest *const digest = pool.take();
            digesters[worker]->digest(batch, *digest);
            return [this, &pool, digest] {
                const std::scoped_lock lock(m_mutex);
                m_running.add(*digest);
                pool.giveBack(digest);
            };
        };
        m_source.scan(job, {.widening = true, .bytesPerWorker = m_plan.bytesPerWorker()}, visit);
    }

    /// Snapshots come from a thread of their own, so that the last rows of a growing file show
    /// while the workers wait for more. Where two in a row are costly they come less often.
    void watch(const std::stop_token &stop, const SnapshotHandler &onSnapshot)
    {
        using namespace std::chrono_literals;
        using Clock = std::chrono::steady_clock;
        std::condition_variable_any stopped;
        std::uint64_t rowsShown = 0;
        Clock::duration pause = 10ms;
        Clock::duration lastCost{};
        for (;;) {
            std::unique_lock lock(m_mutex);
            if (stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); }))
                return;
            if (m_running.rows() == rowsShown)
                continue;
            const auto start = Clock::now();
            TableSummary snapshot = m_running.partial();
            lock.unlock();
            const Clock::duration cost = Clock::now() - start;
            pause = std::max<Clock::duration>(20 * std::min(cost, lastCost), m_interval);
            lastCost = cost;
            rowsShown = snapshot.rows;
            onSnapshot(std::move(snapshot));
        }
    }

    Source &m_source;
    std::chrono::milliseconds m_interval;
    SummaryPlan m_plan;
    Reservation m_memory;
    std::mutex m_mutex;
    RunningSummary m_running;
};

} // namespace

TableSummary summarise(Source &source, Job &job, const SummaryOptions &options,
                       const SnapshotHandler &onSnapshot, std::chrono::milliseconds interval)
{
    return withRestart(
        [&] { return SummaryScan(source, options, interval, job.threads()).run(job, onSnapshot); });
}

} // namespace riffle

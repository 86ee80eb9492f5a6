#include "workspace/live_table.h"

#include "statistics/summarise.h"

namespace riffle {

namespace {

using namespace std::chrono_literals;

/// Summaries are made a little more often, so that each poll finds a new one.
constexpr auto pollInterval = 87ms;

void survey(Source &source, Job &job, const SummaryOptions &options, const SnapshotHandler &publish)
{
    job.beginStage(LiveTable::tr("Scanning"));
    const QByteArray fingerprint = source.fingerprint();
    if (auto cached = cachedSummary(fingerprint, options)) {
        publish(std::move(*cached));
        // Only a scan gives the source its row index, its final types and its notes.
        if (!source.rowCount())
            summarise(source, job, {.basic = true});
        return;
    }
    const TableSummary summary = summarise(source, job, options, publish, pollInterval - 9ms);
    publish(summary);
    cacheSummary(fingerprint, summary);
}

} // namespace

LiveTable::LiveTable(QObject *parent)
    : QObject(parent)
{
    m_poll.setTimerType(Qt::PreciseTimer);
    m_poll.setInterval(pollInterval);
    connect(&m_poll, &QTimer::timeout, this, &LiveTable::poll);
}

LiveTable::~LiveTable()
{
    releaseInBackground(std::move(m_source));
}

void LiveTable::open(Opener opener)
{
    close();
    auto work = [this, opener = std::move(opener)](Job &job) -> Delivery {
        job.beginStage(tr("Opening"));
        return [this, source = opener(job)] {
            m_source = source;
            m_schema = source->schema();
            m_rows = source->reachableRows();
            emit sourceChanged();
            // The columns that the options name may be gone.
            for (QString *column : {&m_options.weight, &m_options.by}) {
                if (!m_schema->find(*column))
                    column->clear();
            }
            scan(m_options);
        };
    };
    m_background.start(std::move(work), endings());
}

void LiveTable::close()
{
    m_background.drop();
    m_poll.stop();
    releaseInBackground(std::move(m_source));
    m_schema = std::make_shared<Schema>();
    m_summary = std::make_shared<TableSummary>();
    m_rows = 0;
    m_notes.clear();
    m_error.reset();
    m_state = ScanState::Opening;
    emit sourceChanged();
    emit summaryChanged();
    emit notesChanged();
    emit stateChanged();
}

void LiveTable::scan(const SummaryOptions &options)
{
    m_options = options;
    if (!m_source)
        return;
    m_mailbox = std::make_shared<Mailbox<TableSummary>>();
    auto work = [this, source = m_source, options, mailbox = m_mailbox](Job &job) -> Delivery {
        survey(*source, job, options, [&](TableSummary part) { mailbox->put(std::move(part)); });
        return [this] { endScan(ScanState::Ready); };
    };
    m_background.start(std::move(work), endings());
    m_error.reset();
    m_poll.start();
    setState(ScanState::Scanning);
}

void LiveTable::setPaused(bool paused)
{
    if (m_state != (paused ? ScanState::Scanning : ScanState::Paused))
        return;
    m_background.job()->setPaused(paused);
    setState(paused ? ScanState::Paused : ScanState::Scanning);
}

void LiveTable::stop()
{
    if (Job *job = m_background.job())
        job->cancel();
}

void LiveTable::poll()
{
    if (auto schema = m_source->schema(); schema != m_schema) {
        if (*std::exchange(m_schema, schema) != *schema)
            emit schemaChanged();
    }
    if (auto summary = m_mailbox->take()) {
        m_summary = std::move(summary);
        emit summaryChanged();
    }
    const std::uint64_t rows =
        m_source->rowCount().value_or(std::max(m_source->reachableRows(), m_summary->rows));
    if (std::exchange(m_rows, rows) != rows)
        emit rowsChanged();
    if (auto notes = m_source->notes();
        !std::ranges::equal(notes, m_notes, {}, &Note::text, &Note::text)) {
        m_notes = std::move(notes);
        emit notesChanged();
    }
}

void LiveTable::setState(ScanState state)
{
    m_state = state;
    emit stateChanged();
}

void LiveTable::endScan(ScanState state)
{
    m_poll.stop();
    if (m_source)
        poll();
    setState(state);
}

Background::Handlers LiveTable::endings()
{
    const auto fail = [this](const Error &error) {
        m_error = error;
        endScan(ScanState::Failed);
    };
    return {.failed = fail, .cancelled = [this] { endScan(ScanState::Stopped); }};
}

} // namespace riffle

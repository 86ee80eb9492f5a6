#pragma once

#include "core/source.h"
#include "statistics/summary.h"
#include "workspace/background.h"
#include "workspace/mailbox.h"

#include <QTimer>

namespace riffle {

enum class ScanState : std::uint8_t { Opening, Scanning, Paused, Stopped, Ready, Failed };

/// A source that is opened and summarised in the background, and all that is known of it so far.
class LiveTable : public QObject
{
    Q_OBJECT

public:
    using Opener = std::function<std::shared_ptr<Source>(Job &)>;

    explicit LiveTable(QObject *parent = nullptr);
    ~LiveTable() override;

    /// Forgets the table and starts on another.
    void open(Opener opener);
    /// Forgets the table.
    void close();
    void scan(const SummaryOptions &options);
    void setPaused(bool paused);
    void stop();

    ScanState state() const { return m_state; }
    Progress progress() const { return m_background.progress(); }
    const std::shared_ptr<Source> &source() const { return m_source; }
    const std::shared_ptr<const Schema> &schema() const { return m_schema; }
    const std::shared_ptr<const TableSummary> &summary() const { return m_summary; }
    const SummaryOptions &summaryOptions() const { return m_options; }
    std::uint64_t rows() const { return m_rows; }
    const QList<Note> &notes() const { return m_notes; }
    const std::optional<Error> &error() const { return m_error; }

signals:
    void sourceChanged();
    void schemaChanged();
    void summaryChanged();
    void rowsChanged();
    void notesChanged();
    void stateChanged();

private:
    void poll();
    void setState(ScanState state);
    void endScan(ScanState state);
    Background::Handlers endings();

    Background m_background;
    QTimer m_poll;
    std::shared_ptr<Mailbox<TableSummary>> m_mailbox;
    ScanState m_state = ScanState::Opening;
    SummaryOptions m_options;
    std::shared_ptr<Source> m_source;
    std::shared_ptr<const Schema> m_schema = std::make_shared<Schema>();
    std::shared_ptr<const TableSummary> m_summary = std::make_shared<TableSummary>();
    std::uint64_t m_rows = 0;
    QList<Note> m_notes;
    std::optional<Error> m_error;
};

} // namespace riffle

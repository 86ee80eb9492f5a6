#include "formats/csv/csv_source.h"

#include "core/wording.h"
#include "formats/csv/csv_batch.h"
#include "formats/csv/drawn/drawn_table.h"
#include "formats/values/parse_column.h"
#include "formats/values/units.h"
#include "formats/values/words.h"
#include "storage/decoded_input.h"

#include <QJsonDocument>

namespace riffle::csv {

namespace {

using Plan = std::shared_ptr<const ColumnPlan>;

/// Runs on a guess about types and checks each cell against it. The first contradiction makes the
/// next scan start with a survey of every row, after which the types are settled.
class CsvSource final : public Source
{
public:
    CsvSource(std::shared_ptr<Input> input, ReadOptions options, Job &job, std::size_t blockBytes)
        : m_input(std::move(input))
        , m_options(std::move(options))
    {
        adopt(ColumnPlan::guess(CsvRows::open(m_input, m_options, job, blockBytes), *m_input,
                                m_options, job));
    }

    QString name() const override { return m_input->fileName(); }
    QString format() const override
    {
        return plan()->rows->layout().dialect.delimiter == '\t' ? QStringLiteral("tsv")
                                                                : QStringLiteral("csv");
    }
    std::shared_ptr<const Schema> schema() const override { return plan()->schema; }
    void settle(Job &job) override;
    void scan(Job &job, const Scan &scan, const Visitor &visit) override;

    std::optional<std::uint64_t> rowCount() const override
    {
        return plan()->rows->blocks().rowCount();
    }
    std::uint64_t reachableRows() const override { return plan()->rows->blocks().reachableRows(); }
    std::uint64_t estimatedBytes() const override { return m_input->estimatedSize(); }

    std::unique_ptr<Batch> unpack(Records records) const override;
    std::optional<TextRecords> textRecords() const override;
    QList<Note> notes() const override;
    QJsonObject detectedOptions() const override;
    QByteArray fingerprint() const override;

    std::uint64_t badRowCount() const override
    {
        const auto log = plan()->rows->badRows();
        return log ? log->count() : 0;
    }
    void listBadRows(const std::function<void(const BadRow &)> &take) const override
    {
        if (const auto log = plan()->rows->badRows())
            log->list(take);
    }

private:
    class Watch;

    Plan plan() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_plan;
    }
    void adopt(ColumnPlan plan) const
    {
        auto adopted = std::make_shared<const ColumnPlan>(std::move(plan));
        const std::scoped_lock lock(m_mutex);
        m_plan = std::move(adopted);
    }

    const std::shared_ptr<Input> m_input;
    const ReadOptions m_options;
    mutable std::mutex m_mutex;
    // A batch of unpacked records can refute the guess too.
    mutable Plan m_plan;
    mutable std::atomic<bool> m_refuted = false;
};

/// Checks the values of one scan, or of one batch of unpacked records.
class CsvSource::Watch final : public TypeWatch
{
public:
    Watch(const CsvSource &source, Plan plan, const Scan &scan)
        : m_source(source)
        , m_plan(std::move(plan))
        , m_preview(scan.preview)
        , m_seen(scan.widening && scan.isWhole() && !m_plan->settled && !source.m_input->isLive()
                     ? m_plan->choices.size()
                     : 0)
    {
    }

    void parse(const RowGrid &grid, std::uint64_t firstLine, std::size_t column,
               Column &out) override
    {
        const TypeChoice &choice = m_plan->choices[column];
        const CellRun cells = grid.column(column);
        if (m_preview) {
            parseColumn(cells, choice.spelling, out, AtMisfit::GoOn);
            return;
        }
        const bool live = m_source.m_input->isLive();
        if (choice.doubtful && !m_plan->settled && !live)
            refute();
        const ParseOutcome outcome = parseColumn(cells, choice.spelling, out);
        if (outcome.hugeIntegers && !m_seen.empty())
            m_seen[column] |= hugeIntegers;
        if (!outcome.firstMisfit || widen(column, cells, out))
            return;
        if (live) {
            // Its end may never come, so it learns from one block at a time.
            ColumnPlan learnt = m_plan->including(column, cells, m_source.m_options);
            if (learnt.choices[column].spelling != choice.spelling) {
                m_source.adopt(std::move(learnt));
                throw GuessRevised();
            }
        } else if (!m_plan->settled) {
            refute();
        }
        const std::string_view cell = cells.raw(*outcome.firstMisfit);
        refuse(column, cell, firstLine ? firstLine + grid.linesBefore(cell.data()) : 0);
    }

    /// The columns in which reals turned up among integers.
    std::vector<std::size_t> widenedColumns() const
    {
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < m_seen.size(); ++column) {
            if (m_seen[column] == (reals | hugeIntegers))
                refute();
            if (m_seen[column] == reals)
                columns.push_back(column);
        }
        return columns;
    }

private:
    static constexpr std::uint8_t reals = 1;
    static constexpr std::uint8_t hugeIntegers = 2;

    bool widen(std::size_t column, const CellRun &cells, Column &out)
    {
        Spelling wider = m_plan->choices[column].spelling;
        if (m_seen.empty() || wider.type != Type::Integer || wider.chosen || wider.grouped)
            return false;
        wider.type = Type::Real;
        if (parseColumn(cells, wider, out).firstMisfit)
            return false;
        m_seen[column] |= reals;
        return true;
    }

    [[noreturn]] void refute() const
    {
        m_source.m_refuted = true;
        throw GuessRevised();
    }

    [[noreturn]] void refuse(std::size_t column, std::string_view raw, std::uint64_t line) const
    {
        const QString &name = m_plan->names[qsizetype(column)];
        const Spelling &spelling = m_plan->choices[column].spelling;
        const Place place{.file = m_source.m_input->displayName(), .line = line, .column = name};
        if (!spelling.chosen)
            throw Error(place, tr("The file has changed since it was opened."),
                        tr("Open it again."));
        Arena arena;
        const std::string_view text =
            trimmed(undress(raw, m_plan->rows->layout().dialect.style, arena).text);
        QList<Fix> fixes{
            {tr("Treat it as missing"),
             ReadOptions{.columns = {{name, {.missing = {toQString(text)}}}}}.toJson()},
            {tr("Read the column as text"),
             ReadOptions{.columns = {{name, {.type = Type::Text}}}}.toJson()}};
        if (looksLikeValue(withoutUnit(text, spelling.unit)))
            fixes = ambiguityFixes(spelling.type, m_source.m_options) + fixes;
        throw Error(
            place, tr("%1 cannot be read as %2.").arg(quotedExcerpt(text), typeName(spelling.type)),
            tr("Choose another type for the column, say how it is spelled, or mark this value as "
               "missing."),
            fixes);
    }

    const CsvSource &m_source;
    const Plan m_plan;
    const bool m_preview;
    std::vector<std::atomic<std::uint8_t>> m_seen; ///< Empty unless columns may widen in place.
};

void CsvSource::settle(Job &job)
{
    for (Plan guess = plan(); !guess->settled; guess = plan()) {
        try {
            adopt(guess->surveyed(m_options, job));
        } catch (const CsvRows::Relaid &relaid) {
            adopt(ColumnPlan::guess(relaid.rows, *m_input, m_options, job));
        }
    }
}

void CsvSource::scan(Job &job, const Scan &scan, const Visitor &visit)
{
    const Plan used = plan();
    if (m_refuted && !used->settled && !scan.preview) {
        settle(job);
        throw GuessRevised();
    }
    Watch watch(*this, used, scan);
    std::atomic<bool> allChecked = true;
    try {
        used->rows->scan(job, scan,
                         [&](const RowGrid &grid, const TextPosition &start, std::size_t worker) {
                             const CsvBatch batch(used, grid, start, watch);
                             Commit commit = visit(batch, worker);
                             if (!batch.isChecked())
                                 allChecked = false;
                             return commit;
                         });
    } catch (const CsvRows::Relaid &relaid) {
        adopt(ColumnPlan::guess(relaid.rows, *m_input, m_options, job));
        throw GuessRevised();
    }
    if (used->settled || scan.preview || !scan.isWhole())
        return;
    ColumnPlan confirmed = used->widened(watch.widenedColumns());
    confirmed.settled = allChecked;
    if (confirmed.settled || (confirmed.schema != used->schema && plan() == used))
        adopt(std::move(confirmed));
}

std::unique_ptr<Batch> CsvSource::unpack(Records records) const
{
    const Plan used = plan();
    return std::make_unique<CsvBatch>(used, records, std::make_unique<Watch>(*this, used, Scan()));
}

std::optional<TextRecords> CsvSource::textRecords() const
{
    const Plan used = plan();
    const Layout &layout = used->rows->layout();
    if (std::ranges::any_of(used->choices, &Spelling::editsCells, &TypeChoice::spelling))
        return std::nullopt;
    const char delimiter = layout.dialect.delimiter;
    const CellStyle &style = layout.dialect.style;
    const bool renamed = used->schema->names() != used->names;
    return TextRecords{.delimiter = delimiter == noDelimiter ? ',' : delimiter,
                       .crlf = layout.crlf,
                       .header = layout.header || renamed,
                       .headerLine = renamed ? std::string() : layout.headerLine,
                       .standard =
                           style == CellStyle{.quoted = style.quoted} && delimiter != noDelimiter};
}

QList<Note> CsvSource::notes() const
{
    const Plan used = plan();
    QList<Note> notes = used->rows->notes();
    if (used->namesFile)
        notes.append({tr("The column names come from %1.").arg(used->namesFile->file)});
    for (const TypeChoice &choice : used->choices) {
        if (choice.note)
            notes.append(*choice.note);
    }
    return notes;
}

QJsonObject CsvSource::detectedOptions() const
{
    const Plan used = plan();
    const Layout &layout = used->rows->layout();
    ReadOptions detected = m_options;
    if (layout.dialect.delimiter != noDelimiter)
        detected.delimiter = layout.dialect.delimiter;
    detected.quote = layout.dialect.style.quote;
    detected.backslashEscapes = layout.dialect.style.backslashEscapes;
    detected.header = layout.header;
    detected.skip = layout.linesAbove;
    for (const TypeChoice &choice : used->choices)
        choice.spelling.reportTo(detected);
    return detected.toJson();
}

QByteArray CsvSource::fingerprint() const
{
    const QByteArray bytes = m_input->fingerprint();
    if (bytes.isEmpty())
        return {};
    return bytes + QJsonDocument(m_options.toJson()).toJson(QJsonDocument::Compact)
           + plan()->names.join(u'\n').toUtf8();
}

} // namespace

std::shared_ptr<Source> open(std::shared_ptr<Input> input, const ReadOptions &options, Job &job,
                             std::size_t blockBytes)
{
    ReadOptions used = options;
    input = undrawn(asUtf8(std::move(input), options.encoding, job), used, job);
    return std::make_shared<CsvSource>(std::move(input), std::move(used), job, blockBytes);
}

} // namespace riffle::csv

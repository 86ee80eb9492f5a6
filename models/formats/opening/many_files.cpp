#include "formats/opening/many_files.h"

#include "core/wording.h"
#include "formats/opening/part_names.h"

#include <QCryptographicHash>

namespace riffle {

namespace {

QStringList pathsOf(const std::vector<TablePart> &parts)
{
    QStringList paths;
    for (const TablePart &part : parts)
        paths << part.name;
    return paths;
}

class ManyFiles final : public Source
{
public:
    ManyFiles(std::vector<TablePart> parts, const QString &sourceColumn, Job &job)
        : m_names(pathsOf(parts), sourceColumn)
    {
        QCryptographicHash hash(QCryptographicHash::Sha256);
        bool cacheable = true;
        for (TablePart &given : parts) {
            job.checkpoint();
            const std::shared_ptr<Source> source = given.open(job);
            m_parts.push_back({m_names[m_parts.size()], std::move(given.open),
                               source->estimatedBytes(), source->fingerprint()});
            Part &part = m_parts.back();
            if (m_parts.size() <= keptOpen)
                part.source = source;
            remember(part, *source);
            m_bytes += part.bytes;
            cacheable = cacheable && !part.fingerprint.isEmpty();
            hash.addData(part.fingerprint + '\0' + part.name.toUtf8() + '\0');
        }
        if (cacheable)
            m_fingerprint = hash.result().toHex() + sourceColumn.toUtf8();
        unite(job, {.until = rowsForGuess, .preview = true});
    }

    QString name() const override
    {
        return m_parts.size() == 1 ? first().name() : m_names.tableName();
    }
    QString format() const override { return first().format(); }
    QJsonObject detectedOptions() const override { return first().detectedOptions(); }
    QByteArray fingerprint() const override { return m_fingerprint; }
    std::uint64_t estimatedBytes() const override { return m_bytes; }
    std::shared_ptr<const Schema> schema() const override
    {
        const std::scoped_lock lock(m_mutex);
        return m_schema;
    }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return UnitedBatch::unpack(schema(), records);
    }

    void settle(Job &job) override
    {
        if (m_settled)
            return;
        for (Part &part : m_parts) {
            const std::shared_ptr<Source> source = opened(part, job);
            // Settling one part spares the restart that each doubtful one would cause later.
            const bool doubtful = std::ranges::any_of(
                source->notes(), [](const Note &note) { return !note.fixes.isEmpty(); });
            source->settle(job);
            remember(part, *source);
            const std::scoped_lock lock(m_mutex);
            part.refuted |= doubtful;
        }
        unite(job, {});
        m_settled = true;
    }

    /// The first contradiction settles all the parts, so that there is one restart however many
    /// of them were guessed wrongly.
    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        try {
            scanParts(job, scan, visit);
        } catch (const UnionContradicted &) {
            m_settled = false;
            settle(job);
            throw GuessRevised();
        }
    }

    std::optional<std::uint64_t> rowCount() const override
    {
        const auto [rows, all] = knownRows();
        return all ? std::optional(rows) : std::nullopt;
    }
    std::uint64_t reachableRows() const override { return knownRows().first; }

    QList<Note> notes() const override
    {
        const std::scoped_lock lock(m_mutex);
        std::vector<QList<Note>> notes;
        for (const Part &part : m_parts)
            notes.push_back(part.notes + m_names.absentColumns(*part.schema, *m_schema));
        return m_names.mergedNotes(notes);
    }

    std::uint64_t badRowCount() const override
    {
        const std::scoped_lock lock(m_mutex);
        std::uint64_t count = 0;
        for (const Part &part : m_parts)
            count += part.badRows;
        return count;
    }

    void listBadRows(const std::function<void(const BadRow &)> &take) const override
    {
        for (const Part &part : m_parts) {
            if (snapshot(part).badRows == 0)
                continue;
            Job job;
            const std::shared_ptr<Source> source = opened(part, job);
            if (!part.source)
                withRestart([&] { source->scan(job, {}, ignoreBatch); });
            source->listBadRows(take);
        }
    }

private:
    /// The others are opened whenever they are read, so that memory and open files stay bounded.
    static constexpr std::size_t keptOpen = 16;
    static constexpr std::uint64_t rowsForGuess = 1000;

    /// What follows `source` changes, under the mutex.
    struct Part
    {
        QString name;
        std::function<std::shared_ptr<Source>(Job &)> open;
        std::uint64_t bytes;
        QByteArray fingerprint;
        std::shared_ptr<Source> source{};
        std::shared_ptr<const Schema> schema{};
        std::optional<std::uint64_t> rows{};
        bool refuted = false; ///< Opened afresh, it would make the same wrong guess again.
        std::uint64_t rowsSeen = 0;
        std::uint64_t badRows = 0;
        QList<Note> notes{};
    };

    static Commit ignoreBatch(const Batch &, std::size_t) { return {}; }
    const Source &first() const { return *m_parts.front().source; }

    Part snapshot(const Part &part) const
    {
        const std::scoped_lock lock(m_mutex);
        return part;
    }

    /// In the state in which it was last seen.
    std::shared_ptr<Source> opened(const Part &part, Job &job) const
    {
        if (part.source)
            return part.source;
        std::shared_ptr<Source> source = part.open(job);
        if (source->fingerprint() != part.fingerprint) {
            throw Error({.file = part.name}, tr("The file has changed since it was opened."),
                        tr("Open the table again."));
        }
        if (const Part known = snapshot(part); known.refuted || *source->schema() != *known.schema)
            source->settle(job);
        return source;
    }

    void remember(Part &part, const Source &source)
    {
        const std::scoped_lock lock(m_mutex);
        const std::shared_ptr<const Schema> &usual = m_parts.front().schema;
        part.schema = usual && *usual == *source.schema() ? usual : source.schema();
        part.rows = source.rowCount() ? source.rowCount() : part.rows;
        part.badRows = source.badRowCount();
        part.notes = source.notes();
    }

    /// Makes the schema, looking at that stretch of each part where their types differ.
    void unite(Job &job, const Scan &stretch)
    {
        std::vector<PartColumns> columns;
        for (const Part &part : m_parts)
            columns.push_back({part.name, snapshot(part).schema});
        const QStringList disputed = disputedColumns(columns);
        for (std::size_t i = 0; i < m_parts.size(); ++i) {
            columns[i].seen.resize(columns[i].schema->size());
            if (!disputed.isEmpty())
                survey(*opened(m_parts[i], job), disputed, columns[i], job, stretch);
        }
        auto united = std::make_shared<Schema>(m_names.schemaOf(columns));
        const std::scoped_lock lock(m_mutex);
        m_schema = std::move(united);
    }

    static void survey(Source &source, const QStringList &names, PartColumns &part, Job &job,
                       const Scan &stretch)
    {
        std::mutex mutex;
        source.scan(job, stretch, [&](const Batch &batch, std::size_t) {
            Column scratch;
            for (const QString &name : names) {
                if (const std::optional<std::size_t> column = part.schema->find(name)) {
                    const Column &cells = batch.values(*column, scratch);
                    const std::scoped_lock lock(mutex);
                    part.seen[*column].look(cells);
                }
            }
            return Commit();
        });
    }

    void scanParts(Job &job, const Scan &scan, const Visitor &visit)
    {
        const std::shared_ptr<const Schema> united = schema();
        Position at;
        for (Part &part : m_parts) {
            if (at.row >= scan.until)
                return;
            const std::optional<std::uint64_t> rows = snapshot(part).rows;
            const bool wanted = scan.from == 0 || !rows || at.row + *rows > scan.from;
            at.row += wanted ? scanPart(part, united, at, job, scan, visit) : *rows;
            at.bytes += part.bytes;
        }
    }

    struct Position
    {
        std::uint64_t row = 0;
        std::uint64_t bytes = 0;
    };

    /// Returns the part's rows, or at least as many as reach the end of the scan.
    std::uint64_t scanPart(Part &part, const std::shared_ptr<const Schema> &united, Position at,
                           Job &job, const Scan &scan, const Visitor &visit)
    {
        const std::shared_ptr<Source> source = opened(part, job);
        const UnitedBatch::Mapping mapping = m_names.mappingOf(part.name, *source, *united);
        Scan own = scan;
        own.widening = false;
        own.until -= scan.until == UINT64_MAX ? 0 : at.row;
        // Rows that lie past those seen may lie in a later part, so these must be counted.
        const Part known = snapshot(part);
        own.from = std::min(scan.from - std::min(scan.from, at.row),
                            known.rows ? UINT64_MAX : known.rowsSeen);

        std::uint64_t end = own.from;
        Job partJob(job.threads()); // Its progress is that of one part only.
        const auto visitUnited = [&](const Batch &batch, std::size_t worker) -> Commit {
            job.checkpoint();
            const double fraction = std::max(0.0, partJob.progress().fraction());
            job.report(at.bytes + std::uint64_t(fraction * double(part.bytes)), m_bytes);
            UnitedBatch seen(united, batch, mapping, scan.preview);
            seen.firstRow = at.row + batch.firstRow;
            const bool wanted = seen.firstRow + seen.rows() > scan.from;
            return [&, last = batch.firstRow + batch.rows(),
                    commit = wanted ? visit(seen, worker) : Commit()] {
                if (commit)
                    commit();
                end = last;
                const std::scoped_lock lock(m_mutex);
                part.rowsSeen = std::max(part.rowsSeen, last);
            };
        };
        try {
            source->scan(partJob, own, visitUnited);
        } catch (const GuessRevised &) {
            const std::scoped_lock lock(m_mutex);
            part.refuted = true;
            throw UnionContradicted();
        }
        if (own.isWhole() && !own.preview)
            remember(part, *source);
        if (const std::scoped_lock lock(m_mutex); end < own.until)
            part.rows = end;
        return end;
    }

    /// The rows before the first part of unknown length, and whether there is no such part.
    std::pair<std::uint64_t, bool> knownRows() const
    {
        const std::scoped_lock lock(m_mutex);
        std::uint64_t rows = 0;
        for (const Part &part : m_parts) {
            if (!part.rows)
                return {rows + part.rowsSeen, false};
            rows += *part.rows;
        }
        return {rows, true};
    }

    PartNames m_names;
    std::vector<Part> m_parts;
    std::uint64_t m_bytes = 0;
    QByteArray m_fingerprint;
    mutable std::mutex m_mutex;
    std::shared_ptr<const Schema> m_schema;
    std::atomic<bool> m_settled = false;
};

} // namespace

std::shared_ptr<Source> manyFiles(std::vector<TablePart> parts, const QString &sourceColumn,
                                  Job &job)
{
    return std::make_shared<ManyFiles>(std::move(parts), sourceColumn, job);
}

} // namespace riffle

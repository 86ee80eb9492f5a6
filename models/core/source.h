#pragma once

#include "core/batch.h"
#include "core/error.h"
#include "core/job.h"
#include "core/parallel.h"

#include <QJsonObject>

#include <functional>
#include <memory>
#include <optional>

namespace riffle {

/// What a scan is for.
struct Scan
{
    /// Rows from `from` up to but not including `until` are wanted. Batches may bring more.
    std::uint64_t from = 0;
    std::uint64_t until = UINT64_MAX;
    /// For looking only: bad rows are passed over, a cell that contradicts its column's type is
    /// missing among the values, and no guess is ever revised.
    bool preview = false;
    /// The visitor can take Real values from a column guessed to be Integer, and reads the schema
    /// again afterwards. This spares a restart.
    bool widening = false;
    /// What the visitor holds for each worker, so that threads can drop to fit the budget.
    std::size_t bytesPerWorker = 0;

    bool isWhole() const { return from == 0 && until == UINT64_MAX; }
};

/// Works on one batch, beside other workers, and returns what must be done in row order.
/// The batch is gone by the time the commit runs. Batches are never empty.
using Visitor = std::function<Commit(const Batch &batch, std::size_t worker)>;

/// Thrown by a scan when late rows made the source change its mind about types or dialect.
/// All that was made of the rows so far is void: see withRestart().
struct GuessRevised
{
};

/// Says that a source's records are lines of delimited text without their line ends, which a text
/// writer can copy as they are.
struct TextRecords
{
    char delimiter = ',';
    bool crlf = false;
    bool header = false;      ///< The file has a header line.
    std::string headerLine{}; ///< That line, where it still fits the columns.
    bool standard = true;     ///< RFC 4180 quoting and no padding: any reader understands them.
};

/// A row that was set aside because it does not fit the table.
struct BadRow
{
    Place place;
    QString cause;
    std::string text;
};

/// A table that can be scanned: a file in some format, or a step applied to another source.
/// Several threads may call it at once. Where batches begin and end depends on the data alone.
class Source
{
public:
    virtual ~Source() = default;

    /// For titles and messages: "hour.csv".
    virtual QString name() const = 0;
    /// The name of its format in the registry.
    virtual QString format() const = 0;
    /// Possibly a guess, until settle() or a whole scan that asked for the values of every column.
    virtual std::shared_ptr<const Schema> schema() const = 0;
    /// Makes the schema final, reading every row if it must.
    virtual void settle(Job &) { }

    /// Hands every batch to `visit`, and reports progress to the job. Throws GuessRevised at most
    /// a few times in the source's life.
    virtual void scan(Job &job, const Scan &scan, const Visitor &visit) = 0;

    /// Known from the file's header, or after a whole scan.
    virtual std::optional<std::uint64_t> rowCount() const = 0;
    /// How many rows are known to exist so far. A scan can start quickly at any of them.
    virtual std::uint64_t reachableRows() const { return rowCount().value_or(0); }
    /// About how many bytes all its records take; 0 when unknown. The same on every run.
    virtual std::uint64_t estimatedBytes() const = 0;

    /// Makes a batch of records that this source's batches gave, in any order. The records must
    /// outlive it. Its values may throw GuessRevised unless the schema is final.
    virtual std::unique_ptr<Batch> unpack(Records records) const;
    virtual std::optional<TextRecords> textRecords() const { return std::nullopt; }

    /// What was skipped or left open. Complete after a whole scan.
    virtual QList<Note> notes() const { return {}; }
    /// How the file is being read, in the form of ReadOptions::toJson().
    virtual QJsonObject detectedOptions() const { return {}; }
    /// Identifies the bytes and the read options, for caches. Empty when nothing may be cached.
    virtual QByteArray fingerprint() const { return {}; }

    /// How many rows the last whole scan set aside, and those rows in order.
    virtual std::uint64_t badRowCount() const { return 0; }
    virtual void listBadRows(const std::function<void(const BadRow &)> &) const { }
};

/// Runs `attempt`, and runs it again whenever a source revises its guess. The attempt reads the
/// schema itself and keeps nothing from one run to the next.
template<typename Attempt>
auto withRestart(Attempt &&attempt)
{
    for (;;) {
        try {
            return attempt();
        } catch (const GuessRevised &) {
            continue;
        }
    }
}

/// The source's rowCount(), for which it is scanned if need be.
std::uint64_t countRows(Source &source, Job &job);

/// Copies up to `count` rows, from row `first` on. With Cells::Texts every column is text.
enum class Cells : std::uint8_t { Values, Texts };
std::unique_ptr<StoredBatch> fetchRows(Source &source, Job &job, std::uint64_t first,
                                       std::size_t count, Cells cells);

} // namespace riffle

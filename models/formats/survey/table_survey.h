#pragma once

#include "core/source.h"

#include <mutex>

namespace riffle {

/// What one column holds, as far as the choice of a stored type depends on it.
struct ColumnExtent
{
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    bool needsDouble = false; ///< It has reals that float32 would round.
    std::size_t longestText = 1;
    std::uint64_t missing = 0;

    void merge(const ColumnExtent &other);
    /// Whether a double holds each of its integers exactly.
    bool fitsDouble() const;
};

/// What a writer must know about a column before it can declare it, or refuse it.
struct ColumnSurvey : ColumnExtent
{
    std::uint64_t firstMissingRow = UINT64_MAX; ///< From 0.
    std::uint64_t zeros = 0;                    ///< Among numbers.
    bool hugeIntegers = false;                  ///< Some would not survive as doubles.
    bool infinite = false;
    bool milliseconds = false; ///< Some times of day have a fraction of a second.
    bool microseconds = false; ///< Some have a fraction of a millisecond.
    bool oddYears = false;     ///< Some dates lie outside the years 1 to 9999.
    /// Some text is neither a number nor a list of them with commas between.
    bool words = false;
    /// One past the last element that some row of a sparse tensor stores.
    std::size_t usedWidth = 0;

    /// A category's declared values in their order, then all others in the order of their bytes.
    /// Nothing where text has too many.
    std::optional<std::vector<std::string>> labels{};
    /// It is declared a category, or is text with few values that repeat. It has labels then.
    bool category = false;
};

struct TableSurvey
{
    std::shared_ptr<const Schema> schema;
    std::uint64_t rows = 0;
    std::vector<ColumnSurvey> columns{};
};

/// False for doubles and tensors, which are stored as they are, whatever they hold.
bool hasExtent(const Field &field);

/// With Extents, only that part is filled, of the columns that have one, which is quicker.
enum class SurveyDepth : std::uint8_t { Extents, Full };

struct ColumnFindings;

/// Takes a table's batches in any order, from any thread.
class Surveyor
{
public:
    explicit Surveyor(std::shared_ptr<const Schema> schema, SurveyDepth depth = SurveyDepth::Full);
    ~Surveyor();

    void add(std::uint64_t firstRow, std::size_t rows,
             const std::function<const Column &(std::size_t column)> &values);
    TableSurvey soFar() const;

private:
    const std::shared_ptr<const Schema> m_schema;
    const SurveyDepth m_depth;
    std::vector<std::atomic<bool>> m_tooManyValues;
    mutable std::mutex m_mutex;
    std::vector<ColumnFindings> m_all;
    std::uint64_t m_rows = 0;
};

/// A writer may go by this many first rows, and start again if a later one proves them wrong.
constexpr std::uint64_t rowsToGuessFrom = 20'000;
/// What it throws to itself then.
struct Unsurveyed
{
};

/// Looks at every row, or at least at those before `until`.
TableSurvey surveyTable(Source &source, Job &job, std::uint64_t until = UINT64_MAX,
                        SurveyDepth depth = SurveyDepth::Full);

/// The same of one batch's cells, but for labels.
ColumnSurvey surveyCells(const Column &cells, const Field &field);

/// For a writer that meets a value which the survey of every row did not.
Error changedWhileRead(const Source &source);

/// The column to predict: the one named, else the one marked, else the last that is no weight.
std::size_t labelColumn(const Schema &schema, const QString &name);

/// Gathers the reasons why a table cannot be written in some format, to give them all at once.
class Obstacles
{
public:
    /// `cause` continues a sentence that starts with the column's name: "holds dates".
    void add(const Field &field, const QString &cause, const QString &remedy);
    void addMissing(const Field &field, const ColumnSurvey &column);
    /// Throws an error that starts with `summary`, unless nothing was added.
    void refuse(const Source &source, const QString &summary) const;

private:
    QStringList m_causes;
    QStringList m_remedies;
};

} // namespace riffle

#pragma once

#include "checks/subject.h"
#include "steps/spill/scatter.h"

namespace riffle {

/// The rows that are alike in some way.
struct AlikeRows
{
    /// A training row, and a later one or a test row that is like it.
    using Pair = std::pair<std::uint64_t, std::uint64_t>;

    std::uint64_t count = 0;
    std::vector<Pair> examples{}; ///< The first few.

    void add(std::uint64_t rows, Pair example);
};

struct RowMatches
{
    AlikeRows duplicates{};  ///< Training rows that repeat an earlier one, features and label.
    AlikeRows conflicting{}; ///< Training rows whose features also occur with another label.
    AlikeRows shared{};      ///< Test rows that have the features of a training row.
};

/// One worker's part in matching rows: it sends a 96-bit hash of each row's features to `scatter`.
class RowFingerprinter
{
public:
    /// About how much the entries of so many rows take.
    static std::uint64_t bytesFor(std::uint64_t rows);

    RowFingerprinter(const Subject &subject, bool isTest, Scatter &scatter, std::size_t worker);

    void begin(const Batch &batch);
    /// `column` is the training table's number for it.
    void take(std::size_t column, const Column &values);
    void finish();

private:
    const Subject &m_subject;
    bool m_isTest;
    Scatter &m_scatter;
    std::size_t m_worker;
    std::vector<std::optional<std::size_t>> m_slots; ///< Where in a row's words each column starts.
    std::size_t m_featureWords = 0;
    std::uint64_t m_firstRow = 0;
    Buffer<std::uint64_t> m_words; ///< For each row, its features and then two for its label.
};

/// Sorts what the fingerprinters sent, on disk if need be, and counts the equal rows.
RowMatches matchRows(Scatter &scatter, Job &job);

} // namespace riffle

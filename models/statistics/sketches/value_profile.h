#pragma once

#include "statistics/sketches/distinct_sketch.h"
#include "statistics/sketches/exact_counts.h"
#include "statistics/sketches/frequent_sketch.h"
#include "statistics/sketches/quantile_sketch.h"

namespace riffle {

/// How much one column may keep. It follows from the table alone and never from the memory
/// budget, so that results do not.
struct ProfileSize
{
    std::size_t exactValues = 0; ///< Up to so many distinct values are counted exactly.
    std::size_t textBytes = 0;   ///< Past so many bytes of their texts, only a few more each.
    std::size_t registers = 0;
    std::size_t frequentPlaces = 0;
    std::size_t buckets = 0;

    static ProfileSize forTable(std::size_t columns, std::uint64_t bytes);
    /// About the most that such a profile takes.
    std::size_t bytes() const;
};

/// Which values a column has, and how often: exact counts while they fit, then three sketches.
class ValueProfile
{
public:
    /// A text is shown up to this many bytes. add() needs one more to tell that it goes on.
    static constexpr std::size_t longestText = 100;

    explicit ValueProfile(ProfileSize size)
        : m_size(size)
    {
    }

    /// For text, `texts` has the start of each value.
    void add(std::span<const Counted> values, const std::string_view *texts, Type type);

    bool isExact() const { return !m_sketches; }
    /// While it is exact.
    std::size_t distinct() const { return m_counts.size(); }
    /// Fills in the distinct count, quantiles, histogram and most frequent values of a summary
    /// that has its types and totals.
    void describe(ColumnSummary &summary) const;

private:
    struct Spelling
    {
        ValueKey key = 0;
        std::string_view text{};
        bool cut = false;
    };

    struct Sketches
    {
        DistinctSketch distinct;
        FrequentSketch frequent;
        std::optional<QuantileSketch> quantiles{};
        std::vector<std::string> texts{}; ///< Of the values in the frequent sketch's places.
        std::vector<bool> cut{};
    };

    void keepSpelling(ValueKey key, std::string_view text);
    void startSketching(Type type);
    void sketchNumbers(std::span<const Counted> values, Type type);
    void sketchText(Counted value, std::string_view text, bool cut);
    std::vector<ValueSpan> describeExactly(ColumnSummary &summary) const;
    std::vector<ValueSpan> describeFromSketches(ColumnSummary &summary) const;

    ProfileSize m_size;
    ExactCounts m_counts;
    std::vector<Spelling> m_spellings;
    Arena m_texts;
    std::size_t m_textBytes = 0;
    std::unique_ptr<Sketches> m_sketches;
};

} // namespace riffle

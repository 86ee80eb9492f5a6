#pragma once

#include "core/source.h"
#include "formats/arrays/row_layout.h"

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

/// A whole pass over a table, made before writing it in a format whose rows have a fixed size.
class Survey
{
public:
    /// Names the job's stages: this pass, and the writing that follows.
    Survey(Source &source, Job &job);

    const Schema &schema() const { return *m_schema; }
    std::uint64_t rows() const { return m_rows; }
    const ColumnExtent &extent(std::size_t column) const { return m_extents[column]; }

    /// All columns but the one that is left out.
    std::vector<std::size_t> columns(std::optional<std::size_t> leftOut = {}) const;
    /// The label of a table that is one tensor column and its label, or that marks its label.
    std::optional<std::size_t> label() const;

    /// A slot that holds every value of the column: its old one, where it came from an array.
    /// Integers with missing cells become reals.
    Slot slotFor(std::size_t column, Coding textCoding) const;
    /// One type that holds every value of these columns, if they are all numbers and there is one.
    std::optional<Element> sharedElement(const std::vector<std::size_t> &columns) const;
    /// Tells of missing cells that these formats cannot mark.
    QList<Note> notes() const;

private:
    std::shared_ptr<const Schema> m_schema;
    std::uint64_t m_rows = 0;
    std::vector<ColumnExtent> m_extents;
};

} // namespace riffle

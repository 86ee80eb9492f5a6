#pragma once

#include "formats/arrays/row_layout.h"
#include "formats/survey/table_survey.h"

namespace riffle {

/// Chooses, from a survey of the whole table, how a format whose rows have a fixed size stores it.
class Survey
{
public:
    /// Names the job's stages: this pass, and the writing that follows.
    Survey(Source &source, Job &job);

    const Schema &schema() const { return *m_table.schema; }
    std::uint64_t rows() const { return m_table.rows; }
    const ColumnExtent &extent(std::size_t column) const { return m_table.columns[column]; }

    /// All columns but the one that is left out.
    std::vector<std::size_t> columns(std::optional<std::size_t> leftOut = {}) const;
    /// The label of a table that is one tensor column and its label, or that marks its label.
    std::optional<std::size_t> label() const;

    /// A slot that holds every value of the column: its old one, where it came from an array.
    /// Integers with missing cells become reals.
    Slot slotFor(std::size_t column, Coding textCoding) const;
    /// One type that holds every value of these columns, if they are all numbers and there is one.
    std::optional<Element> sharedElement(const std::vector<std::size_t> &columns) const;
    /// Tells of missing cells that these formats cannot mark, and of text that they pad greatly.
    QList<Note> notes() const;
    /// Tensors are not read until they are written, so their gaps are told here, on any thread.
    void countMissingTensors(std::size_t column, const Column &cells) const
    {
        if (cells.type == Type::Tensor)
            m_missingTensors[column] += cells.missingCount();
    }

private:
    TableSurvey m_table;
    mutable std::vector<std::atomic<std::uint64_t>> m_missingTensors;
};

} // namespace riffle

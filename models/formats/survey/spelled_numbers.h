#pragma once

#include "core/batch.h"
#include "core/integer_text.h"
#include "formats/text/number_slots.h"

namespace riffle {

/// A column of numbers as its source spelled them, where that is a plain number of up to
/// longestValueText bytes, and else in their standard spelling.
class SpelledNumbers
{
public:
    /// `values` are the batch's for that column, and outlive all use of this.
    void load(const Batch &batch, std::size_t column, const Column &values);

    /// For a cell that is neither missing nor infinite. Returns the end.
    char *put(std::size_t row, char *out) const
    {
        if (m_integers)
            return putInteger(m_integers[row], out);
        return m_slots[row].size != 0 ? m_slots[row].put(out) : putAnyNumber(row, out);
    }
    /// Whether put() serves for every cell.
    bool isComplete() const { return m_complete; }

private:
    char *putAnyNumber(std::size_t row, char *out) const;

    const std::int64_t *m_integers = nullptr; ///< Set where all are spelled in the standard way.
    Buffer<NumberSlot> m_slots;
    bool m_complete = false;
    const Column *m_values = nullptr;
    Column m_texts; ///< Only where a slot is empty.
};

} // namespace riffle

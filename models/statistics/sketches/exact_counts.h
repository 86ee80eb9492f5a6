#pragma once

#include "statistics/value_key.h"

#include <vector>

namespace riffle {

/// The exact count of each value.
class ExactCounts
{
public:
    /// Whether the value is new. Its count is not 0.
    bool add(Counted value)
    {
        if (2 * m_size >= m_slots.size())
            grow();
        Counted &slot = slotOf(value.key);
        const bool isNew = slot.count == 0;
        slot = {value.key, slot.count + value.count};
        m_size += isNew;
        return isNew;
    }

    std::size_t size() const { return m_size; }
    /// In an order that depends only on what was added.
    std::vector<Counted> values() const;

private:
    Counted &slotOf(ValueKey key)
    {
        const std::size_t mask = m_slots.size() - 1;
        std::size_t index = scrambled(key) & mask;
        while (m_slots[index].key != key && m_slots[index].count != 0)
            index = (index + 1) & mask;
        return m_slots[index];
    }
    void grow();

    std::vector<Counted> m_slots;
    std::size_t m_size = 0;
};

} // namespace riffle

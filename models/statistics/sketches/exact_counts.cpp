#include "statistics/sketches/exact_counts.h"

namespace riffle {

std::vector<Counted> ExactCounts::values() const
{
    std::vector<Counted> values(m_size + 1);
    std::size_t kept = 0;
    for (const Counted &slot : m_slots) {
        values[kept] = slot;
        kept += slot.count != 0;
    }
    values.pop_back();
    return values;
}

void ExactCounts::grow()
{
    const std::vector<Counted> old = values();
    m_slots.assign(std::max<std::size_t>(8, 2 * m_slots.size()), {});
    for (const Counted &value : old)
        slotOf(value.key) = value;
}

} // namespace riffle

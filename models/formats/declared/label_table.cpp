#include "formats/declared/label_table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace riffle {

LabelTable::LabelTable(const std::vector<std::string> &labels)
{
    for (const std::string &label : labels)
        add(label);
}

std::size_t LabelTable::slotOf(std::string_view text) const
{
    const std::size_t mask = m_slots.size() - 1;
    std::size_t slot = XXH3_64bits(text.data(), text.size()) & mask;
    while (m_slots[slot] != absent && m_labels[m_slots[slot]] != text)
        slot = (slot + 1) & mask;
    return slot;
}

bool LabelTable::add(std::string_view text)
{
    if (find(text) != absent)
        return false;
    if (4 * size() + 4 > m_slots.size()) {
        m_slots.assign(4 * m_slots.size(), absent);
        for (std::uint32_t number = 0; number < size(); ++number)
            m_slots[slotOf(m_labels[number])] = number;
    }
    m_slots[slotOf(text)] = std::uint32_t(size());
    m_labels.emplace_back(text);
    m_bytes += text.size();
    return true;
}

} // namespace riffle

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace riffle {

/// Distinct texts, numbered in the order in which they were added.
class LabelTable
{
public:
    static constexpr std::uint32_t absent = UINT32_MAX;

    LabelTable() = default;
    explicit LabelTable(const std::vector<std::string> &labels);

    /// Whether the text was new.
    bool add(std::string_view text);
    std::uint32_t find(std::string_view text) const { return m_slots[slotOf(text)]; }
    const std::vector<std::string> &labels() const { return m_labels; }
    std::size_t size() const { return m_labels.size(); }
    std::size_t bytes() const { return m_bytes; }

private:
    std::size_t slotOf(std::string_view text) const;

    std::vector<std::string> m_labels;
    std::vector<std::uint32_t> m_slots{absent}; ///< A power of two of them, mostly free.
    std::size_t m_bytes = 0;
};

} // namespace riffle

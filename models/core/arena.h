#pragma once

#include "core/buffer.h"

#include <vector>

namespace riffle {

/// Holds the text of many cells with no allocation for each. What it hands out stays where it is
/// until clear(), also when the arena is moved.
class Arena
{
public:
    Arena() = default;
    Arena(Arena &&) = default;
    Arena &operator=(Arena &&) = default;

    /// Room for up to `size` bytes (and Buffer's padding). keep() says how many were used.
    char *room(std::size_t size)
    {
        if (m_pages.empty() || m_pages.back().capacity() - m_pages.back().size() < size)
            addPage(size);
        return m_pages.back().end();
    }
    std::string_view keep(std::size_t size) { return {m_pages.back().extend(size), size}; }
    std::string_view copy(std::string_view text)
    {
        std::copy_n(text.data(), text.size(), room(text.size()));
        return keep(text.size());
    }
    /// Forgets all text and keeps the newest page for reuse.
    void clear()
    {
        if (m_pages.empty())
            return;
        m_pages.erase(m_pages.begin(), m_pages.end() - 1);
        m_pages.back().clear();
    }

private:
    void addPage(std::size_t atLeast)
    {
        constexpr std::size_t smallest = 256;
        constexpr std::size_t largest = std::size_t(1) << 20;
        const std::size_t doubled = m_pages.empty() ? smallest : 2 * m_pages.back().capacity();
        m_pages.emplace_back().reserve(std::max(atLeast, std::min(doubled, largest)));
    }

    std::vector<Bytes> m_pages;
};

} // namespace riffle

#pragma once

#include "images/image_scan.h"

namespace riffle {

/// The positions that the user has picked, however many.
class ImageSelection
{
public:
    const std::vector<Span> &spans() const { return m_spans; }
    bool has(std::uint64_t position) const { return contains(m_spans, position); }
    std::uint64_t count() const;

    void add(Span span);
    void remove(Span span);

private:
    std::vector<Span> m_spans;
};

} // namespace riffle

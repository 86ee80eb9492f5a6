#include "workspace/images/image_selection.h"

namespace riffle {

std::uint64_t ImageSelection::count() const
{
    std::uint64_t total = 0;
    for (const Span &span : m_spans)
        total += span.until - span.from;
    return total;
}

void ImageSelection::add(Span span)
{
    remove(span);
    m_spans.insert(std::ranges::lower_bound(m_spans, span.from, {}, &Span::from), span);
}

void ImageSelection::remove(Span span)
{
    std::vector<Span> left;
    for (const Span &old : m_spans) {
        if (old.from < span.from)
            left.push_back({old.from, std::min(old.until, span.from)});
        if (old.until > span.until)
            left.push_back({std::max(old.from, span.until), old.until});
    }
    m_spans = std::move(left);
}

} // namespace riffle

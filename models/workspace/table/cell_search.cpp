#include "workspace/table/cell_search.h"

#include "core/wording.h"

namespace riffle {

namespace {

/// Tells whether a cell contains a text, whatever the case. ASCII needs no decoding.
class Needle
{
public:
    explicit Needle(const QString &text)
        : m_text(text)
        , m_lower(text.toLower().toStdString())
        , m_isAscii(qsizetype(m_lower.size()) == text.size())
    {
    }

    bool isIn(std::string_view cell) const
    {
        if (!m_isAscii)
            return std::ranges::any_of(cell, isWide)
                   && toQString(cell).contains(m_text, Qt::CaseInsensitive);
        return cell.size() >= m_lower.size()
               && !std::ranges::search(cell, m_lower, {}, lowered).empty();
    }

private:
    static constexpr auto isWide = [](char byte) { return (byte & 0x80) != 0; };
    static constexpr auto lowered = [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 32) : c; };

    QString m_text;
    std::string m_lower;
    bool m_isAscii;
};

/// The cells from `begin` up to but not including `end`, in reading order.
struct Stretch
{
    CellPlace begin;
    CellPlace end;
};

enum class Pick : std::uint8_t { First, Last };

std::optional<CellPlace> matchInBatch(const Batch &batch, const Needle &needle, Stretch stretch,
                                      Pick pick)
{
    std::optional<CellPlace> best;
    Column scratch;
    for (std::size_t column = 0; column < batch.schema().size(); ++column) {
        const Column &cells = batch.texts(column, scratch);
        for (std::size_t row = 0; row < batch.rows(); ++row) {
            if (!needle.isIn(cells.texts[row]) || cells.missing[row])
                continue;
            const CellPlace place{batch.firstRow + row, column};
            if (place >= stretch.begin && place < stretch.end
                && (!best || (place < *best) == (pick == Pick::First)))
                best = place;
        }
    }
    return best;
}

std::optional<CellPlace> matchIn(Source &source, Job &job, const Needle &needle, Stretch stretch,
                                 Pick pick)
{
    struct Found
    {
    };
    if (stretch.begin >= stretch.end)
        return std::nullopt;
    std::optional<CellPlace> match;
    const auto search = [&](const Batch &batch, std::size_t) -> Commit {
        const auto place = matchInBatch(batch, needle, stretch, pick);
        if (!place)
            return {};
        return [&match, place, pick] {
            match = place;
            if (pick == Pick::First)
                throw Found();
        };
    };
    const std::uint64_t until = stretch.end.row + (stretch.end.column > 0 ? 1 : 0);
    try {
        source.scan(job, {.from = stretch.begin.row, .until = until, .preview = true}, search);
    } catch (const Found &) {
        return match;
    }
    return match;
}

/// Sources read forwards only, so this searches ever longer stretches that end ever earlier.
std::optional<CellPlace> lastMatchBefore(Source &source, Job &job, const Needle &needle,
                                         CellPlace end)
{
    for (std::uint64_t rows = 4096; end > CellPlace(); rows *= 2) {
        const CellPlace begin{end.row - std::min(end.row, rows), 0};
        if (const auto match = matchIn(source, job, needle, {begin, end}, Pick::Last))
            return match;
        end = begin;
    }
    return std::nullopt;
}

} // namespace

std::optional<CellPlace> findCell(Source &source, Job &job, const Search &search)
{
    const Needle needle(search.text);
    const Stretch after{search.start, {search.rowLimit, 0}};
    if (search.backwards) {
        const auto match = lastMatchBefore(source, job, needle, search.start);
        return match ? match : matchIn(source, job, needle, after, Pick::Last);
    }
    const auto match = matchIn(source, job, needle, after, Pick::First);
    return match ? match : matchIn(source, job, needle, {{}, search.start}, Pick::First);
}

} // namespace riffle

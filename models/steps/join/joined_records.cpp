#include "steps/join/joined_records.h"

namespace riffle {

namespace {

/// Walks over a line with RFC 4180 quoting.
class LineCells
{
public:
    LineCells(std::string_view line, char delimiter)
        : m_at(line.begin())
        , m_end(line.end())
        , m_delimiter(delimiter)
    {
    }

    std::string_view next()
    {
        const char *start = m_at;
        const char *at = start;
        // A doubled quote reads as one quoted stretch after another.
        while (at != m_end && *at == '"') {
            at = std::find(at + 1, m_end, '"');
            at += at == m_end ? 0 : 1;
        }
        while (at != m_end && *at != m_delimiter)
            ++at;
        m_at = at == m_end ? at : at + 1;
        return {start, at};
    }
    std::string_view rest() const { return {m_at, m_end}; }

private:
    const char *m_at;
    const char *m_end;
    char m_delimiter;
};

char *put(char *out, std::string_view bytes)
{
    return std::copy_n(bytes.data(), bytes.size(), out);
}

/// For the right table's columns up to its last key, whether each is a key.
std::vector<std::uint8_t> keyMarks(const JoinPlan &plan)
{
    std::vector<std::uint8_t> marks;
    for (const JoinColumn &key : plan.rightKeys) {
        marks.resize(std::max(marks.size(), key.column + 1));
        marks[key.column] = 1;
    }
    return marks;
}

char *writeJoinedLine(const JoinPlan &plan, std::span<const std::uint8_t> isKey, RecordPair pair,
                      char *out)
{
    const char delimiter = plan.text->delimiter;
    out = put(out, pair.left);
    if (!pair.right.data())
        return std::fill_n(out, plan.keptRight.size(), delimiter);
    LineCells cells(pair.right, delimiter);
    for (const std::uint8_t key : isKey) {
        const std::string_view cell = cells.next();
        if (!key) {
            *out++ = delimiter;
            out = put(out, cell);
        }
    }
    if (isKey.size() == plan.rightSchema->size())
        return out;
    *out++ = delimiter;
    return put(out, cells.rest());
}

RecordPair splitJoinedLine(const JoinPlan &plan, std::string_view line, Arena &arena)
{
    const char delimiter = plan.text->delimiter;
    LineCells cells(line, delimiter);
    std::string_view cell;
    for (std::size_t column = 0; column < plan.leftSchema->size(); ++column)
        cell = cells.next();
    const std::string_view left(line.begin(), cell.end());
    if (cells.rest().find_first_not_of(delimiter) == std::string_view::npos)
        return {left, {}};

    char *const start = arena.room(cells.rest().size() + plan.rightSchema->size() + 1);
    char *out = start;
    auto kept = plan.keptRight.begin();
    for (std::size_t column = 0; column < plan.rightSchema->size(); ++column) {
        if (kept != plan.keptRight.end() && *kept == column) {
            out = put(out, cells.next());
            ++kept;
        }
        *out++ = delimiter;
    }
    return {left, arena.keep(std::size_t(out - start) - 1)};
}

/// What stands before two records that are kept as they are.
struct PairHeader
{
    std::uint32_t leftSize;
    std::uint16_t hasLeft;
    std::uint16_t hasRight;
};

char *writePair(RecordPair pair, char *out)
{
    const PairHeader header{std::uint32_t(pair.left.size()), pair.left.data() != nullptr,
                            pair.right.data() != nullptr};
    return put(put(put(out, bytesOf(header)), pair.left), pair.right);
}

} // namespace

Records joinRecords(const JoinPlan &plan, std::span<const RecordPair> pairs, Column &scratch)
{
    constexpr std::size_t lookAhead = 8;
    const std::vector<std::uint8_t> isKey = keyMarks(plan);
    const std::size_t mostAdded = sizeof(PairHeader) + plan.rightSchema->size();
    scratch.reset(Type::Text, pairs.size());
    for (std::size_t row = 0; row < pairs.size(); ++row) {
        prefetch(pairs[std::min(row + lookAhead, pairs.size() - 1)].right);
        const RecordPair pair = pairs[row];
        char *start = scratch.arena.room(pair.left.size() + pair.right.size() + mostAdded);
        const char *end =
            plan.text ? writeJoinedLine(plan, isKey, pair, start) : writePair(pair, start);
        scratch.texts[row] = scratch.arena.keep(std::size_t(end - start));
    }
    return scratch.texts;
}

RecordPair splitJoinedRecord(const JoinPlan &plan, std::string_view record, Arena &arena)
{
    if (plan.text)
        return splitJoinedLine(plan, record, arena);
    const auto header = loadBytes<PairHeader>(record.data());
    record.remove_prefix(sizeof header);
    return {header.hasLeft ? record.substr(0, header.leftSize) : std::string_view(),
            header.hasRight ? record.substr(header.leftSize) : std::string_view()};
}

} // namespace riffle

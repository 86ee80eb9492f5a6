#include "steps/join/joined_batch.h"

#include "steps/join/joined_records.h"

namespace riffle {

namespace {

void appendAbsent(Column &out, const Field &field)
{
    out.appendMissing();
    if (out.type == Type::Tensor && !field.sparse)
        std::fill_n(out.elements.extend(field.bytesPerCell()), field.bytesPerCell(), 0);
}

} // namespace

JoinedBatch::JoinedBatch(std::shared_ptr<const JoinPlan> plan, std::span<const RecordPair> pairs)
    : Batch(plan->schema, pairs.size())
    , m_plan(std::move(plan))
    , m_pairs(pairs)
{
}

JoinedBatch::JoinedBatch(std::shared_ptr<const JoinPlan> plan, Records records)
    : Batch(plan->schema, records.size())
    , m_plan(std::move(plan))
    , m_records(records)
{
}

std::span<const RecordPair> JoinedBatch::pairs() const
{
    if (m_pairs.empty()) {
        for (const std::string_view record : m_records)
            m_unpacked.append(splitJoinedRecord(*m_plan, record, m_arena));
        m_pairs = m_unpacked;
    }
    return m_pairs;
}

JoinedBatch::Side &JoinedBatch::side(Member member) const
{
    const bool isLeft = member == &RecordPair::left;
    std::optional<Side> &side = isLeft ? m_left : m_right;
    if (!side) {
        side.emplace();
        for (const RecordPair &pair : pairs()) {
            if ((pair.*member).data())
                side->records.append(pair.*member);
        }
        if (!side->records.empty())
            side->batch = (isLeft ? m_plan->left : m_plan->right)->unpack(side->records);
    }
    return *side;
}

const Column *JoinedBatch::sideCells(Member member, std::size_t column, Cells cells) const
{
    Side &rows = side(member);
    if (!rows.batch)
        return nullptr;
    return cells == Cells::Texts ? &rows.batch->texts(column, rows.cells)
                                 : &rows.batch->values(column, rows.cells);
}

const Column &JoinedBatch::merged(std::size_t column, Cells cells, Column &scratch) const
{
    const Field &field = schema()[column];
    const std::size_t leftColumns = m_plan->leftSchema->size();
    const bool isLeft = column < leftColumns;
    const Member member = isLeft ? &RecordPair::left : &RecordPair::right;
    const std::size_t ownColumn = isLeft ? column : m_plan->keptRight[column - leftColumns];
    const std::optional<std::size_t> standIn = m_plan->standInFor(column);
    // Keys of two types make a column of text.
    const Cells asked = standIn && field.type == Type::Text ? Cells::Texts : cells;

    if (const Side &own = side(member); own.records.size() == rows() && asked == cells)
        return cells == Cells::Texts ? own.batch->texts(ownColumn, scratch)
                                     : own.batch->values(ownColumn, scratch);

    const Column *ownCells = sideCells(member, ownColumn, asked);
    const Column *standInCells = standIn ? sideCells(&RecordPair::right, *standIn, asked) : nullptr;
    if (cells == Cells::Values && field.sparse)
        scratch.resetSparse();
    else
        scratch.reset(cells == Cells::Texts ? Type::Text : field.type);
    std::size_t ownRow = 0;
    std::size_t rightRow = 0;
    for (const RecordPair &pair : pairs()) {
        if ((pair.*member).data())
            scratch.append(*ownCells, ownRow++, 1);
        else if (standInCells)
            scratch.append(*standInCells, rightRow, 1);
        else
            appendAbsent(scratch, field);
        rightRow += pair.right.data() ? 1 : 0;
        if (asked != cells && scratch.missing.back())
            scratch.setMissing(scratch.size() - 1);
    }
    return scratch;
}

const Column &JoinedBatch::values(std::size_t column, Column &scratch) const
{
    return merged(column, Cells::Values, scratch);
}

const Column &JoinedBatch::texts(std::size_t column, Column &scratch) const
{
    return merged(column, Cells::Texts, scratch);
}

Records JoinedBatch::records(Column &scratch) const
{
    return m_records.empty() ? joinRecords(*m_plan, m_pairs, scratch) : m_records;
}

} // namespace riffle

#pragma once

#include "steps/join/join_plan.h"

namespace riffle {

/// A row of the result, as a record of each table. A side that has none is a null view.
struct RecordPair
{
    std::string_view left;
    std::string_view right;
};

/// Rows of a join. Each side is unpacked only when one of its columns is asked for.
class JoinedBatch final : public Batch
{
public:
    /// The pairs must outlive it.
    JoinedBatch(std::shared_ptr<const JoinPlan> plan, std::span<const RecordPair> pairs);
    /// From what records() gave.
    JoinedBatch(std::shared_ptr<const JoinPlan> plan, Records records);

    const Column &values(std::size_t column, Column &scratch) const override;
    const Column &texts(std::size_t column, Column &scratch) const override;
    Records records(Column &scratch) const override;

private:
    /// The rows that one table has a record for.
    struct Side
    {
        Buffer<std::string_view> records;
        std::unique_ptr<Batch> batch;
        Column cells;
    };
    using Member = std::string_view RecordPair::*;

    std::span<const RecordPair> pairs() const;
    Side &side(Member member) const;
    const Column *sideCells(Member member, std::size_t column, Cells cells) const;
    const Column &merged(std::size_t column, Cells cells, Column &scratch) const;

    std::shared_ptr<const JoinPlan> m_plan;
    Records m_records;
    mutable std::span<const RecordPair> m_pairs;
    mutable Buffer<RecordPair> m_unpacked;
    mutable Arena m_arena;
    mutable std::optional<Side> m_left;
    mutable std::optional<Side> m_right;
};

} // namespace riffle

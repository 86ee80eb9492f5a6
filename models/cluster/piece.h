#pragma once

#include "cluster/rounds.h"
#include "steps/derive/step_source.h"

namespace riffle {

/// Where a piece lies in its table.
struct Numbering
{
    std::uint64_t firstRow = 0;
    std::uint64_t tableRows = 0;

    /// Given the rows of each piece.
    static Numbering of(const std::vector<std::uint64_t> &rows, std::optional<std::size_t> piece);
    /// Takes a round, in which `count` gives the rows of each task's piece.
    static Numbering agreed(Rounds &rounds, const std::function<std::uint64_t()> &count);
};

/// The rows that this process holds, numbered as in the whole table, so that every random choice
/// falls as it does on one machine. The driver's process holds none.
class Piece final : public StepSource, public PieceOfTable
{
public:
    /// `numbering.firstRow` is added to the numbers that `rows` gives.
    Piece(std::shared_ptr<Source> rows, Numbering numbering, std::uint64_t bytes, Pool &pool)
        : StepSource(std::move(rows))
        , m_numbering(numbering)
        , m_bytes(bytes)
        , m_pool(pool)
    {
    }

    /// The piece that a step made of this one, with the same rows and numbers.
    std::shared_ptr<Piece> followedBy(std::shared_ptr<Source> result) const;

    Pool &pool() const override { return m_pool; }
    std::optional<std::uint64_t> rowCount() const override { return m_numbering.tableRows; }
    /// Of this piece alone.
    std::uint64_t estimatedBytes() const override { return m_bytes; }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return input().unpack(records);
    }
    void scan(Job &job, const Scan &scan, const Visitor &visit) override;

private:
    Numbering m_numbering;
    std::uint64_t m_bytes;
    Pool &m_pool;
};

/// An error unless the pieces have as many rows after an exchange or a write as before.
void requireRowsKept(std::uint64_t before, std::uint64_t after);

} // namespace riffle

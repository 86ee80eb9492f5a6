#pragma once

#include "cluster/plan.h"
#include "steps/fit/pool.h"

namespace riffle {

/// Unwinds a process that has come as far as the answers reach.
struct RoundReached
{
};

/// The pool of a cluster, kept in files. Every process goes through the recipe from its start, and
/// each call of agree() is one round, from 1. Earlier rounds have their answers on file. In the
/// current one, a task leaves its piece's shares and stops; the driver's process merges them,
/// leaves the answer, and stops at the round after.
///
/// So no process outlives a round, and a task that is run twice writes the same file twice.
class Rounds final : public Pool
{
public:
    /// Without a piece, it is the driver's.
    Rounds(const ClusterPlan &plan, std::size_t current, std::optional<std::size_t> piece)
        : m_plan(plan)
        , m_current(current)
        , m_piece(piece)
    {
    }

    QByteArray agree(const std::function<void(const Take &)> &gather, const Take &take,
                     const std::function<QByteArray()> &conclude) override;
    /// What a task does in the current round.
    void leaveShares(const std::function<void(const Take &)> &gather) const;

    const ClusterPlan &plan() const { return m_plan; }
    std::optional<std::size_t> piece() const { return m_piece; }
    std::size_t current() const { return m_current; }
    /// The round that the next call of agree() is.
    std::size_t next() const { return m_next; }

private:
    void takeShares(std::size_t piece, const Take &take) const;

    const ClusterPlan &m_plan;
    std::size_t m_current;
    std::optional<std::size_t> m_piece;
    std::size_t m_next = 1;
};

} // namespace riffle

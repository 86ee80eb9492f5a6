#pragma once

#include "core/source.h"
#include "core/value_bytes.h"

// On a cluster, a step is applied to each piece of its table in a process of its own. So a pass
// whose result depends on all rows goes through pooled(), which gives every piece that result.

namespace riffle {

/// Where the pieces of a table put together what each has found.
class Pool
{
public:
    using Take = std::function<void(const QByteArray &share)>;

    virtual ~Pool() = default;

    /// Each piece's process runs `gather`. One other process has `take` see their shares, in the
    /// order of the rows, and runs `conclude`, whose result all of them get. The pieces must make
    /// the same calls in the same order.
    virtual QByteArray agree(const std::function<void(const Take &)> &gather, const Take &take,
                             const std::function<QByteArray()> &conclude) = 0;
};

/// Marks a source that scans one piece of a table. Its row numbers and its rowCount() are those of
/// the whole table.
class PieceOfTable
{
public:
    virtual ~PieceOfTable() = default;
    virtual Pool &pool() const = 0;
};

/// Null for a source that is the whole table.
inline Pool *poolOf(const Source &source)
{
    const auto *piece = dynamic_cast<const PieceOfTable *>(&source);
    return piece ? &piece->pool() : nullptr;
}

/// `gather` hands any number of shares to the function that it is given.
template<typename Share>
auto pooledShares(Pool *pool, const auto &gather, const auto &take, const auto &conclude)
{
    if (!pool) {
        gather(take);
        return conclude();
    }
    const auto gatherBytes = [&](const Pool::Take &send) {
        gather([&](Share share) { send(ValueBytes::of(share)); });
    };
    return ValueBytes::read<decltype(conclude())>(pool->agree(
        gatherBytes, [&](const QByteArray &share) { take(ValueBytes::read<Share>(share)); },
        [&] { return ValueBytes::of(conclude()); }));
}

/// What `gather` returns, after merge(all, more) has added what it returns for each later piece.
auto pooled(Pool *pool, const auto &gather, const auto &merge)
{
    using Tally = decltype(gather());
    std::optional<Tally> all;
    const auto take = [&](Tally more) {
        if (all)
            merge(*all, more);
        else
            all.emplace(std::move(more));
    };
    return pooledShares<Tally>(
        pool, [&](const auto &send) { send(gather()); }, take, [&] { return std::move(*all); });
}

} // namespace riffle

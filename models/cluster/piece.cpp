#include "cluster/piece.h"

#include <numeric>

namespace riffle {

namespace {

class RenumberedBatch final : public Batch
{
public:
    RenumberedBatch(const Batch &batch, std::uint64_t rowsBefore)
        : Batch(borrowedSchema(batch), batch.rows())
        , m_batch(batch)
    {
        firstRow = rowsBefore + batch.firstRow;
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        return m_batch.values(column, scratch);
    }
    const Column &texts(std::size_t column, Column &scratch) const override
    {
        return m_batch.texts(column, scratch);
    }
    Records records(Column &scratch) const override { return m_batch.records(scratch); }

private:
    const Batch &m_batch;
};

} // namespace

Numbering Numbering::of(const std::vector<std::uint64_t> &rows, std::optional<std::size_t> piece)
{
    return {std::reduce(rows.begin(), rows.begin() + std::ptrdiff_t(piece.value_or(0))),
            std::reduce(rows.begin(), rows.end())};
}

Numbering Numbering::agreed(Rounds &rounds, const std::function<std::uint64_t()> &count)
{
    std::vector<std::uint64_t> rows;
    return of(pooledShares<std::uint64_t>(
                  &rounds, [&](const auto &send) { send(count()); },
                  [&](std::uint64_t some) { rows.push_back(some); }, [&] { return rows; }),
              rounds.piece());
}

std::shared_ptr<Piece> Piece::followedBy(std::shared_ptr<Source> result) const
{
    return std::make_shared<Piece>(std::move(result), Numbering{.tableRows = m_numbering.tableRows},
                                   m_bytes, m_pool);
}

void Piece::scan(Job &job, const Scan &scan, const Visitor &visit)
{
    const std::uint64_t before = m_numbering.firstRow;
    if (scan.until <= before)
        return;
    const Scan own{.until = scan.until - (scan.until == UINT64_MAX ? 0 : before),
                   .bytesPerWorker = scan.bytesPerWorker};
    input().scan(job, own, [&](const Batch &batch, std::size_t worker) {
        return visit(RenumberedBatch(batch, before), worker);
    });
}

void requireRowsKept(std::uint64_t before, std::uint64_t after)
{
    if (after != before)
        throw Error({},
                    tr("The tasks were given %1 rows, and handed back %2.")
                        .arg(grouped(before), grouped(after)),
                    tr("Run the job again."));
}

} // namespace riffle

#include "cluster/cluster_run.h"

#include "cluster/coverage.h"
#include "cluster/exchange.h"
#include "cluster/file_piece.h"
#include "cluster/results.h"
#include "statistics/figures.h"
#include "steps/derive/row_selection.h"

namespace riffle {

namespace {

/// One process's way through the recipe. A task holds rows only from the latest exchange on: the
/// steps before it are applied to none, since their results say what the received records mean.
class Walk
{
public:
    Walk(const ClusterPlan &plan, std::size_t round, std::optional<std::size_t> piece, Job &job)
        : m_rounds(plan, round, piece)
        , m_job(job)
        , m_rowsSince(piece ? std::optional(latestExchange(m_rounds)) : std::nullopt)
    {
    }

    /// Throws RoundReached, until the driver's process has the answer of the last round.
    ClusterReport toTheEnd()
    {
        const FileSurvey files = surveyFiles(m_rounds, m_job);
        std::shared_ptr<Piece> piece = filePiece(files, m_rowsSince == 0, m_rounds, m_job);
        ClusterReport report{.rowsRead = *piece->rowCount() + files.rowsSetAside,
                             .rowsSetAside = files.rowsSetAside,
                             .notes = files.notes};
        if (m_rounds.plan().goal == Goal::Statistics) {
            report.figures = figuresAsJson(summariseTogether(piece, m_job));
            return report;
        }

        Recipe recipe = m_rounds.plan().recipe;
        Seed seed{.value = recipe.seed};
        for (Step &step : recipe.steps) {
            if (step.enabled)
                piece = applied(step, piece, seed);
            ++seed.step;
        }
        const Written written = writeTogether(piece, recipe, m_rounds, m_job);
        report.rowsWritten = written.rows;
        report.notes += written.notes;
        return report;
    }

    NextRound stoppedAt() const
    {
        const std::size_t round = m_rounds.next() - 1;
        return {round, round == m_exchange};
    }

private:
    std::shared_ptr<Piece> applied(Step &step, const std::shared_ptr<Piece> &piece, Seed seed)
    {
        const RowEffect effect = *rowEffectOf(step.kind);
        if (effect == RowEffect::Exchanges)
            return exchanged(piece, seed);
        const std::shared_ptr<Source> result = applyStep(step, piece, {.job = m_job, .seed = seed});
        if (effect == RowEffect::Keeps)
            return piece->followedBy(result);
        const auto numbering =
            Numbering::agreed(m_rounds, [&] { return countRows(*result, m_job); });
        return std::make_shared<Piece>(result, numbering, piece->estimatedBytes(), m_rounds);
    }

    std::shared_ptr<Piece> exchanged(const std::shared_ptr<Piece> &piece, Seed seed)
    {
        m_exchange = m_rounds.next();
        const auto numbering = Numbering::agreed(m_rounds, [&]() -> std::uint64_t {
            sendParcels(*piece, seed, m_rounds.plan().pieces(), m_job);
            throw RoundReached(); // The receivers do the counting.
        });
        requireRowsKept(*piece->rowCount(), numbering.tableRows);
        const auto rows =
            receivedRows(piece, m_rounds, m_rowsSince == m_exchange ? m_rowsSince : std::nullopt);
        return std::make_shared<Piece>(rows, numbering, rows->estimatedBytes(), m_rounds);
    }

    Rounds m_rounds;
    Job &m_job;
    /// The round of the exchange that brought its rows; 0 for its file, and unset for the driver.
    std::optional<std::size_t> m_rowsSince;
    std::size_t m_exchange = 0; ///< The round of the last one that it has come to.
};

void requireTask(const ClusterPlan &plan, std::size_t round, std::size_t piece)
{
    if (round == 0 || piece >= plan.pieces())
        throw Error::wrongCall(tr("The run has no piece %1 in round %2.").arg(piece).arg(round));
}

} // namespace

std::variant<NextRound, ClusterReport> finishRound(const ClusterPlan &plan, std::size_t round,
                                                   Job &job)
{
    Walk walk(plan, round, std::nullopt, job);
    try {
        return walk.toTheEnd();
    } catch (const RoundReached &) {
        return walk.stoppedAt();
    }
}

void runTask(const ClusterPlan &plan, std::size_t round, std::size_t piece, Job &job)
{
    requireTask(plan, round, piece);
    try {
        Walk(plan, round, piece, job).toTheEnd();
    } catch (const RoundReached &) {
        return;
    }
}

void receiveRows(const ClusterPlan &plan, std::size_t round, std::size_t piece, Job &job)
{
    requireTask(plan, round, piece);
    const Rounds rounds(plan, round, piece);
    rounds.leaveShares(
        [&](const Pool::Take &send) { send(ValueBytes::of(receiveParcels(rounds, job))); });
}

} // namespace riffle

#include "checks/scan/evidence.h"

#include "core/wording.h"

namespace riffle {

namespace {

constexpr std::size_t trainSampleBytes = 12 * MiB;
constexpr std::size_t testSampleBytes = 4 * MiB;

/// Gives each column of a batch to every collector, so that it is parsed once.
class Gatherer
{
public:
    Gatherer(const Subject &subject, bool isTest, Evidence::Side &side, Correlations &correlations,
             Scatter *scatter, std::size_t worker)
        : m_side(side)
        , m_census(subject, side.census)
        , m_correlations(subject, correlations)
    {
        if (scatter)
            m_prints.emplace(subject, isTest, *scatter, worker);
        m_trainColumns.resize(side.sample->schema().size());
        for (std::size_t i = 0; i < subject.schema->size(); ++i) {
            if (const auto here = isTest ? subject.inTest[i] : i)
                m_trainColumns[*here] = i;
        }
    }

    Commit visit(const Batch &batch)
    {
        TableSample::Picker picker(*m_side.sample, batch);
        if (m_prints)
            m_prints->begin(batch);
        for (std::size_t i = 0; i < batch.schema().size(); ++i) {
            const Column &values = batch.values(i, m_scratch);
            picker.take(i, values);
            if (const auto column = m_trainColumns[i]; column && m_prints) {
                m_prints->take(*column, values);
                m_census.take(*column, values, batch.firstRow);
                m_correlations.take(*column, values);
            }
        }
        if (m_prints)
            m_prints->finish();
        return [commits = std::array{picker.commit(), m_census.commit(), m_correlations.commit()}] {
            for (const Commit &commit : commits)
                commit();
        };
    }

private:
    Evidence::Side &m_side;
    std::vector<std::optional<std::size_t>> m_trainColumns;
    Column m_scratch;
    CensusTaker m_census;
    CorrelationCollector m_correlations;
    std::optional<RowFingerprinter> m_prints;
};

/// Without a scatter, it takes only the sample.
Evidence::Side gatherSide(const Subject &subject, bool isTest, Correlations &correlations,
                          Scatter *scatter, Job &job)
{
    Source &source = isTest ? *subject.test : *subject.table;
    const std::uint64_t rows = isTest ? subject.testRows : subject.summary->rows;
    const bool jumping = !scatter && rows > 0 && source.estimatedBytes() > 256 * MiB
                         && source.reachableRows() == rows;
    Evidence::Side side{std::make_shared<TableSample>(
                            source, rows, isTest ? testSampleBytes : trainSampleBytes, jumping),
                        std::vector<Census>(subject.schema->size())};
    if (jumping) {
        side.sample->fetch(source, job);
        return side;
    }
    std::vector<std::unique_ptr<Gatherer>> gatherers(job.threads());
    source.scan(job, {.bytesPerWorker = 4 * MiB}, [&](const Batch &batch, std::size_t worker) {
        if (!gatherers[worker])
            gatherers[worker] =
                std::make_unique<Gatherer>(subject, isTest, side, correlations, scatter, worker);
        return gatherers[worker]->visit(batch);
    });
    return side;
}

} // namespace

Evidence gatherEvidence(const Subject &subject, bool graveOnly, Job &job)
{
    Evidence evidence;
    if (!graveOnly)
        evidence.correlations = Correlations::emptyFor(subject);
    std::unique_ptr<Scatter> scatter;
    if (!graveOnly || subject.test) {
        const std::uint64_t rows = subject.summary->rows + subject.testRows;
        scatter = std::make_unique<Scatter>(
            job, ScatterPlan{.bytes = RowFingerprinter::bytesFor(rows), .share = 0.6});
    }

    job.beginStage(tr("Checking"));
    evidence.train = gatherSide(subject, false, evidence.correlations, scatter.get(), job);
    if (subject.test) {
        job.beginStage(tr("Checking the test rows"));
        Correlations none;
        evidence.test = gatherSide(subject, true, none, scatter.get(), job);
    }
    if (scatter && !subject.features.empty()) {
        job.beginStage(tr("Matching rows"));
        evidence.matches = matchRows(*scatter, job);
    }
    evidence.train.sample->place(*subject.summary, job);
    return evidence;
}

} // namespace riffle

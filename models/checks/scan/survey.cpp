#include "checks/scan/survey.h"

#include "core/wording.h"

namespace riffle {

namespace {

constexpr std::size_t trainSampleBytes = 12 * MiB;
constexpr std::size_t testSampleBytes = 4 * MiB;

/// Gives each column of a batch to every collector, so that it is parsed once.
class Surveyor
{
public:
    Surveyor(const Subject &subject, bool isTest, Survey::Side &side, Correlations &correlations,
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
    Survey::Side &m_side;
    std::vector<std::optional<std::size_t>> m_trainColumns;
    Column m_scratch;
    CensusTaker m_census;
    CorrelationCollector m_correlations;
    std::optional<RowFingerprinter> m_prints;
};

/// Without a scatter, it takes only the sample.
Survey::Side surveySide(const Subject &subject, bool isTest, Correlations &correlations,
                        Scatter *scatter, Job &job)
{
    Source &source = isTest ? *subject.test : *subject.table;
    const std::uint64_t rows = isTest ? subject.testRows : subject.summary->rows;
    const bool jumping = !scatter && rows > 0 && source.estimatedBytes() > 256 * MiB
                         && source.reachableRows() == rows;
    Survey::Side side{std::make_shared<TableSample>(
                          source, rows, isTest ? testSampleBytes : trainSampleBytes, jumping),
                      std::vector<Census>(subject.schema->size())};
    if (jumping) {
        side.sample->fetch(source, job);
        return side;
    }
    std::vector<std::unique_ptr<Surveyor>> surveyors(job.threads());
    source.scan(job, {.bytesPerWorker = 4 * MiB}, [&](const Batch &batch, std::size_t worker) {
        if (!surveyors[worker])
            surveyors[worker] =
                std::make_unique<Surveyor>(subject, isTest, side, correlations, scatter, worker);
        return surveyors[worker]->visit(batch);
    });
    return side;
}

} // namespace

Survey surveyOf(const Subject &subject, bool graveOnly, Job &job)
{
    Survey survey;
    if (!graveOnly)
        survey.correlations = Correlations::emptyFor(subject);
    std::unique_ptr<Scatter> scatter;
    if (!graveOnly || subject.test) {
        const std::uint64_t rows = subject.summary->rows + subject.testRows;
        scatter = std::make_unique<Scatter>(
            job, ScatterPlan{.bytes = RowFingerprinter::bytesFor(rows), .share = 0.6});
    }

    job.beginStage(tr("Checking"));
    survey.train = surveySide(subject, false, survey.correlations, scatter.get(), job);
    if (subject.test) {
        job.beginStage(tr("Checking the test rows"));
        Correlations none;
        survey.test = surveySide(subject, true, none, scatter.get(), job);
    }
    if (scatter && !subject.features.empty()) {
        job.beginStage(tr("Matching rows"));
        survey.matches = matchRows(*scatter, job);
    }
    survey.train.sample->place(*subject.summary, job);
    return survey;
}

} // namespace riffle

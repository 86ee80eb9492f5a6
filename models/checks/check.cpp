#include "checks/check.h"

#include "checks/findings/findings.h"
#include "core/wording.h"
#include "statistics/summarise.h"
#include "steps/rows/part_rows.h"

#include <QJsonArray>

namespace riffle {

namespace {

/// For the samples and what is worked out from them.
constexpr std::size_t bytesForSamples = 56 * MiB;

CheckRequest withPartsApart(CheckRequest request, Job &job)
{
    if (partColumn(*request.table->schema())) {
        request.table->settle(job);
        request.test = withoutParts(rowsOfParts(request.table, {Part::Test}, job));
        request.table = withoutParts(rowsOfParts(request.table, {Part::Train}, job));
        request.summary.reset();
    }
    return request;
}

bool suitsChecks(const TableSummary *summary)
{
    return summary && summary->complete && !summary->options.basic && summary->weight.isEmpty();
}

QList<Finding> findingsOf(const Subject &subject, const Evidence &evidence, bool graveOnly,
                          Job &job)
{
    QList<Finding> findings =
        orderFindings(subject, evidence) + labelLeakFindings(subject, evidence);
    job.checkpoint();
    if (evidence.test)
        findings += testFindings(subject, evidence);
    findings += repeatFindings(subject, evidence, job);
    if (graveOnly)
        findings.removeIf([](const Finding &finding) { return !finding.isGrave(); });
    else
        findings += qualityFindings(subject, evidence);
    std::ranges::stable_sort(findings, {}, &Finding::kind);
    return findings;
}

CheckReport checkOnce(const CheckRequest &request, Job &job,
                      const std::function<void(const CheckReport &)> &onGrowth)
{
    if (!request.label.isEmpty())
        request.table->schema()->indexOf(request.label);
    job.beginStage(tr("Summarising"));
    const auto summary =
        suitsChecks(request.summary.get())
            ? request.summary
            : std::make_shared<TableSummary>(summarise(*request.table, job, {.unweighted = true}));
    request.table->settle(job);
    Subject subject(request.table, summary, request.label, request.leftOut, job);
    subject.isSample = request.isSample;
    if (request.test)
        subject.addTest(request.test, job);

    const Reservation memory(bytesForSamples, bytesForSamples);
    const Evidence evidence = gatherEvidence(subject, request.graveOnly, job);
    CheckReport report{.table = request.table->name(),
                       .test = evidence.test ? request.test->name() : QString(),
                       .summary = summary,
                       .sample = evidence.train.sample,
                       .label = subject.label ? subject.nameOf(*subject.label) : QString(),
                       .labelGuessed = subject.labelGuessed,
                       .findings = findingsOf(subject, evidence, request.graveOnly, job),
                       .duplicateRows = evidence.matches.duplicates.count,
                       .sharedTestRows = evidence.matches.shared.count,
                       .correlations = evidence.correlations};
    if (request.graveOnly)
        return report;

    const auto showBaseline = [&](const std::optional<Baseline> &baseline) {
        job.checkpoint();
        report.baseline = baseline;
        if (onGrowth)
            onGrowth(report);
    };
    job.beginStage(tr("Learning"));
    showBaseline({});
    report.baseline = learnBaseline(subject, *evidence.train.sample, showBaseline);
    return report;
}

} // namespace

CheckReport check(const CheckRequest &request, Job &job,
                  const std::function<void(const CheckReport &)> &onGrowth)
{
    return withRestart([&] { return checkOnce(withPartsApart(request, job), job, onGrowth); });
}

QString CheckReport::scope() const
{
    QString text = tr("Checked %1").arg(counted(summary->rows, tr("row"), tr("rows")));
    if (!test.isEmpty())
        text += test == table ? tr(" against the test rows") : tr(" against %1").arg(test);
    if (label.isEmpty())
        return text + tr(", with no label.");
    return text
           + (labelGuessed ? tr(", taking the last column, “%1”, for the label.")
                           : tr(", with the label “%1”."))
                 .arg(label);
}

QJsonObject CheckReport::toJson() const
{
    QJsonArray list;
    for (const Finding &finding : findings)
        list.append(finding.toJson());
    QJsonObject json{{"findings", list},
                     {"rows", qint64(summary->rows)},
                     {"sampled_rows", qint64(sample->rows())},
                     {"label", label.isEmpty() ? QJsonValue() : label},
                     {"duplicate_rows", qint64(duplicateRows)},
                     {"correlations", correlations.toJson()}};
    if (!test.isEmpty())
        json["shared_test_rows"] = qint64(sharedTestRows);
    if (baseline)
        json["baseline"] = baseline->toJson();
    return json;
}

} // namespace riffle

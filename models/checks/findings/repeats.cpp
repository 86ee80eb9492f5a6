#include "checks/findings/findings.h"
#include "core/wording.h"

#include <QJsonArray>

#include <cmath>
#include <numbers>

namespace riffle {

namespace {

/// Sentences and names for rows do not recur by chance, however often they do recur.
bool isOneOfAKind(const Subject &subject, const TableSample &sample, std::size_t column)
{
    if (subject.column(column).type != Type::Text)
        return false;
    const auto sentences =
        std::ranges::count_if(sample.cells(column).texts, [](std::string_view text) {
            return std::ranges::count(text, ' ') >= 3;
        });
    return subject.isId(column) || 2 * std::size_t(sentences) > sample.rows();
}

/// The chance that two rows have equal features, were the features independent.
double chanceOfEqualRows(const Subject &subject, const TableSample &sample)
{
    const bool never = std::ranges::any_of(subject.compared, [&](std::size_t feature) {
        return isOneOfAKind(subject, sample, feature);
    });
    return never ? std::numeric_limits<double>::min()
                 : subject.chanceOfAgreeingIn(subject.compared);
}

/// By Chernoff's bound on Poisson's tail, with Stirling's factor.
bool beyondChance(std::uint64_t found, double expected)
{
    const auto count = double(found);
    if (count <= 2 * expected)
        return false;
    const double logChance = count - expected + count * std::log(expected / count)
                             - std::log(2 * std::numbers::pi * count) / 2;
    return logChance < std::log(1e-3);
}

QStringList cellsOfRow(Source &source, std::uint64_t row,
                       const std::vector<std::optional<std::size_t>> &columns, Job &job)
{
    constexpr std::size_t longestCell = 120;
    const auto batch = fetchRows(source, job, row, 1, Cells::Texts);
    QStringList cells;
    for (const auto column : columns) {
        const bool known = column && batch->rows() == 1;
        cells << (known ? toQString(batch->column(*column).texts[0].substr(0, longestCell))
                        : QString());
    }
    return cells;
}

/// Shows each example as two lines.
void addExamples(Finding &finding, const Subject &subject, const AlikeRows &matches, Job &job)
{
    constexpr std::size_t mostColumns = 40;
    const bool inTest = finding.kind == Finding::Kind::SplitOverlap;
    std::vector<std::size_t> shown = subject.usedColumns();
    shown.resize(std::min(shown.size(), mostColumns));
    std::vector<std::optional<std::size_t>> first;
    std::vector<std::optional<std::size_t>> second;
    for (const std::size_t column : shown) {
        first.emplace_back(column);
        second.push_back(inTest ? subject.inTest[column] : column);
    }
    finding.count = matches.count;
    finding.table = {QStringList(tr("Row")) + subject.namesOf(shown)};
    for (const auto &[a, b] : matches.examples) {
        const QString nameOfB = inTest ? tr("test %1").arg(grouped(b + 1)) : grouped(b + 1);
        finding.table << QStringList(grouped(a + 1)) + cellsOfRow(*subject.table, a, first, job)
                      << QStringList(nameOfB)
                             + cellsOfRow(inTest ? *subject.test : *subject.table, b, second, job);
        finding.tableRows << a << (inTest ? std::nullopt : std::optional(b));
    }
}

Finding::Remedy firstOfEach(const QString &label, const QStringList &columns)
{
    return {label, {"remove-duplicates", {{"columns", QJsonArray::fromStringList(columns)}}}};
}

} // namespace

QList<Finding> repeatFindings(const Subject &subject, const Evidence &evidence, Job &job)
{
    const auto &[duplicates, conflicting, shared] = evidence.matches;
    const auto rows = double(subject.summary->rows);
    const double chance = chanceOfEqualRows(subject, *evidence.train.sample);
    const double pairs = chance * rows * (rows - 1) / 2;
    const auto rowsText = [](const AlikeRows &matches) {
        return counted(matches.count, tr("row"), tr("rows"));
    };
    const QStringList features = subject.namesOf(subject.compared);
    std::vector<std::size_t> ids;
    std::ranges::set_difference(subject.features, subject.compared, std::back_inserter(ids));

    QList<Finding> findings;
    const auto add = [&](Finding finding, const AlikeRows &matches) {
        if (!ids.empty())
            finding.message +=
                tr(" Rows were compared without %1.").arg(listedNames(subject.namesOf(ids)));
        addExamples(finding, subject, matches, job);
        findings << std::move(finding);
    };
    if (beyondChance(shared.count, chance * rows * double(subject.testRows))) {
        Finding finding{.kind = Finding::Kind::SplitOverlap,
                        .message = tr("The test set has %1 with the same features as a "
                                      "training row, which flatters any score.")
                                       .arg(rowsText(shared))};
        finding.remedies = {firstOfEach(tr("Keep the first of each"), features)};
        add(std::move(finding), shared);
    }
    if (beyondChance(duplicates.count, pairs)) {
        QStringList columns = features;
        if (subject.label)
            columns.prepend(subject.nameOf(*subject.label));
        const bool allColumns =
            std::size_t(columns.size()) == subject.schema->size() && !subject.test;
        add({.kind = Finding::Kind::Duplicates,
             .message = tr("The table has %1, which a random split would scatter over both sides.")
                            .arg(counted(duplicates.count, tr("copy of an earlier row"),
                                         tr("copies of earlier rows"))),
             .remedies = {firstOfEach(tr("Remove duplicates"),
                                      allColumns ? QStringList() : columns)}},
            duplicates);
    }
    // One chance pair makes two such rows.
    if (beyondChance(conflicting.count / 2, pairs)) {
        const QString &label = subject.nameOf(*subject.label);
        add({.kind = Finding::Kind::ConflictingLabels,
             .columns = {label},
             .message = tr("%1 have the same features as another row but a different %2, so no "
                           "model can get them all right.")
                            .arg(rowsText(conflicting), label),
             .remedies = {firstOfEach(tr("Keep the first of each"), features)}},
            conflicting);
    }
    return findings;
}

} // namespace riffle

#include "checks/findings/findings.h"
#include "checks/findings/linear_fit.h"
#include "core/wording.h"
#include "statistics/figure_text.h"

#include <array>
#include <cmath>
#include <map>

namespace riffle {

namespace {

/// So many labels foretold with no miss, where guessing would miss, are no accident.
constexpr double convincingRows = 20;

/// What happens to the label as one goes through the rows in the order of a feature.
struct LabelWalk
{
    std::size_t rows = 0;
    std::size_t repeats = 0; ///< Rows whose feature equals that of the row before.
    std::size_t rises = 0;
    std::size_t falls = 0;
    std::vector<double> labels{};
};

/// Nothing if equal features have different labels.
std::optional<LabelWalk> walkAlong(const TableSample::Placed &feature,
                                   const TableSample::Placed &label)
{
    LabelWalk walk;
    double featureBefore = undefined;
    for (const std::uint32_t row : feature.ascending) {
        const double value = label.places[row];
        if (std::isnan(value))
            continue;
        if (walk.rows++ > 0) {
            const bool repeat = feature.places[row] == featureBefore;
            if (repeat && value != walk.labels.back())
                return std::nullopt;
            walk.repeats += repeat;
            walk.rises += value > walk.labels.back();
            walk.falls += value < walk.labels.back();
        }
        featureBefore = feature.places[row];
        walk.labels.push_back(value);
    }
    return walk;
}

bool givesLabelAway(LabelWalk walk, bool classes)
{
    std::ranges::sort(walk.labels);
    double distinct = 0;
    double commonest = 0;
    for (auto run = walk.labels.begin(); run != walk.labels.end(); ++distinct) {
        const auto end = std::upper_bound(run, walk.labels.end(), *run);
        commonest = std::max(commonest, double(end - std::exchange(run, end)));
    }
    const auto rows = double(walk.rows);
    const bool looksUp = 2 * walk.repeats >= walk.rows
                         && double(walk.repeats) * (1 - commonest / rows) >= convincingRows;
    const bool separates =
        classes ? double(walk.rises + walk.falls) == distinct - 1 && rows >= 5 * distinct
                : walk.rises == 0 || walk.falls == 0;
    return looksUp || (separates && rows - commonest >= convincingRows);
}

QString rowsLookedAt(const Subject &subject, const TableSample &sample, std::size_t rows)
{
    const bool whole = sample.isWhole() && !subject.isSample;
    return (whole ? tr("all %1 rows") : tr("all %1 rows sampled")).arg(grouped(rows));
}

Finding leakOfOne(const Subject &subject, const TableSample &sample, std::size_t feature,
                  std::size_t rows)
{
    const QString &name = subject.nameOf(feature);
    return {.kind = Finding::Kind::LabelLeak,
            .columns = {name},
            .message =
                tr("%1 gives the label away: it decides %2 without fail in %3.")
                    .arg(name, subject.nameOf(*subject.label), rowsLookedAt(subject, sample, rows)),
            .remedies = {dropRemedy({name})},
            .chart = sample.scatter(feature, *subject.label, std::nullopt)};
}

/// A column that is empty in just the rows of one class, or filled in just those.
std::optional<Finding> leakOfGaps(const Subject &subject, const TableSample &sample,
                                  std::size_t feature)
{
    const TableSample::Placed &label = *sample.placed(*subject.label);
    std::array<std::map<double, std::size_t>, 2> classesWhere; // Filled, and empty.
    std::array<double, 2> rows{};
    for (const std::uint32_t row : label.ascending) {
        const std::uint8_t missing = sample.cells(feature).missing[row];
        ++classesWhere[missing][label.places[row]];
        ++rows[missing];
    }
    const auto isOneClassApart = [&](std::size_t side) {
        return classesWhere[side].size() == 1
               && !classesWhere[1 - side].contains(classesWhere[side].begin()->first);
    };
    if (std::ranges::min(rows) < convincingRows || (!isOneClassApart(0) && !isOneClassApart(1)))
        return std::nullopt;
    const QString &name = subject.nameOf(feature);
    const QString &labelName = subject.nameOf(*subject.label);
    Finding finding{
        .kind = Finding::Kind::LabelLeak,
        .columns = {name},
        .message = tr("%1 gives the label away: whether it is missing tells one class of %2 "
                      "from the rest in %3.")
                       .arg(name, labelName, rowsLookedAt(subject, sample, label.ascending.size())),
        .remedies = {dropRemedy({name})},
        .table = {{name, labelName, tr("Rows")}}};
    for (const std::size_t missing : {0, 1}) {
        for (const auto &[place, count] : classesWhere[missing])
            finding.table << QStringList{missing ? tr("missing") : tr("filled"),
                                         label.axis.axis().textOf(place), grouped(count)};
    }
    return finding;
}

/// "casual + registered", "2 × a − b + 32".
QString formulaOf(const LinearFit &fit, const QStringList &names)
{
    QString formula;
    const auto addTerm = [&](double factor, const QString &name) {
        const QString size = figureText(std::abs(factor));
        formula += factor < 0 ? QStringLiteral(" − ") : QStringLiteral(" + ");
        formula += name.isEmpty() ? size
                   : size == u"1" ? name
                                  : size + QStringLiteral(" × ") + name;
    };
    for (qsizetype i = 0; i < names.size(); ++i)
        addTerm(fit.terms[std::size_t(i)].factor, names[i]);
    if (fit.constant != 0)
        addTerm(fit.constant, {});
    return formula.mid(formula.startsWith(u" +") ? 3 : 1);
}

std::optional<Finding> leakOfSum(const Subject &subject, const TableSample &sample,
                                 std::vector<std::size_t> features)
{
    constexpr std::size_t mostTerms = 300;
    const std::vector<double> &label = sample.placed(*subject.label)->places;
    std::erase_if(features, [&](std::size_t feature) {
        const ColumnSummary &column = subject.column(feature);
        return !(isNumeric(column.type) || column.type == Type::Boolean)
               || column.totals.missingShare() > 0.2;
    });
    features.resize(std::min(features.size(), mostTerms));
    std::vector<const std::vector<double> *> columns;
    columns.reserve(features.size());
    for (const std::size_t feature : features)
        columns.push_back(&sample.placed(feature)->places);
    const auto fit = exactLinearFit(columns, label);
    if (!fit)
        return std::nullopt;

    QStringList names;
    for (const LinearFit::Term &term : fit->terms)
        names << subject.nameOf(features[term.column]);
    const QString formula = formulaOf(*fit, names);
    const QString &labelName = subject.nameOf(*subject.label);
    Series points{.kind = Series::Kind::Points, .name = labelName};
    for (std::size_t row = 0; row < sample.rows(); row += sample.rows() / 1000 + 1)
        points.marks.push_back({fit->valueAt(columns, row), label[row]});
    return Finding{.kind = Finding::Kind::LabelLeak,
                   .columns = names,
                   .message =
                       tr("The label is given away: %1 = %2 in %3.")
                           .arg(formula, labelName, rowsLookedAt(subject, sample, fit->rows)),
                   .remedies = {dropRemedy(names)},
                   .chart = {.title = tr("%1 against the columns that make it").arg(labelName),
                             .x = {.title = formula.left(60)},
                             .y = {.title = labelName},
                             .series = {std::move(points)}}};
}

} // namespace

QList<Finding> labelLeakFindings(const Subject &subject, const Evidence &evidence)
{
    const TableSample &sample = *evidence.train.sample;
    if (!subject.label || !sample.placed(*subject.label)
        || subject.column(*subject.label).type == Type::Tensor)
        return {};
    const TableSample::Placed &label = *sample.placed(*subject.label);
    QList<Finding> findings;
    std::vector<std::size_t> innocent;
    for (const std::size_t feature : subject.features) {
        const auto walk =
            sample.placed(feature) ? walkAlong(*sample.placed(feature), label) : std::nullopt;
        if (walk && 2 * walk->rows >= label.ascending.size()
            && givesLabelAway(*walk, subject.holdsClasses(*subject.label)))
            findings << leakOfOne(subject, sample, feature, walk->rows);
        else if (const auto gaps = subject.holdsClasses(*subject.label)
                                           && subject.column(feature).totals.missing > 0
                                       ? leakOfGaps(subject, sample, feature)
                                       : std::nullopt)
            findings << *gaps;
        else
            innocent.push_back(feature);
    }
    if (const auto sum = leakOfSum(subject, sample, std::move(innocent)))
        findings << *sum;
    return findings;
}

} // namespace riffle

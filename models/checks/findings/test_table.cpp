#include "checks/findings/contingency.h"
#include "checks/findings/findings.h"
#include "core/wording.h"

#include <QJsonArray>

namespace riffle {

namespace {

/// The test's value and the training value that it is, but for case, blanks and punctuation.
QJsonObject respellings(const std::vector<Census::Value> &unseen, const Census &training)
{
    const auto bare = [](const std::string &text) {
        QString folded = toQString(text).trimmed().toCaseFolded();
        while (folded.endsWith(u'.'))
            folded.chop(1);
        return folded;
    };
    QHash<QString, QString> known;
    for (const auto &[key, value] : training.values)
        known.insert(bare(value.text), toQString(value.text));
    QJsonObject pairs;
    for (const Census::Value &value : unseen) {
        if (const auto found = known.constFind(bare(value.text)); found != known.cend())
            pairs[toQString(value.text)] = *found;
    }
    return pairs;
}

std::optional<Finding> unseenValuesOf(const Subject &subject, const Evidence &evidence,
                                      std::size_t column)
{
    const Census &training = evidence.train.census[column];
    std::vector<Census::Value> unseen;
    for (const auto &[key, value] : evidence.test->census[column].values) {
        if (!training.values.contains(key))
            unseen.push_back(value);
    }
    if (unseen.empty())
        return std::nullopt;
    std::ranges::sort(unseen, [](const auto &a, const auto &b) {
        return std::tie(b.count, a.text) < std::tie(a.count, b.text);
    });

    constexpr qsizetype mostShown = 20;
    const QString &name = subject.nameOf(column);
    Finding finding{.kind = Finding::Kind::UnseenValues,
                    .columns = {name},
                    .count = 0,
                    .table = {{name, tr("Test rows")}}};
    QStringList quoted;
    for (const Census::Value &value : unseen) {
        *finding.count += value.count;
        quoted << quotedExcerpt(value.text);
        if (finding.table.size() <= mostShown)
            finding.table << QStringList{toQString(value.text), grouped(value.count)};
    }
    finding.message = (column == subject.label
                           ? tr("The label “%1” has values that training never sees, in %2: %3.")
                           : tr("%1 has values that training never sees, in %2: %3."))
                          .arg(name, counted(*finding.count, tr("test row"), tr("test rows")),
                               listedNames(quoted));
    if (const QJsonObject pairs = respellings(unseen, training); !pairs.isEmpty()) {
        finding.remedies.append({tr("Spell them as in training"),
                                 {"replace", {{"columns", QJsonArray{name}}, {"values", pairs}}}});
    }
    return finding;
}

struct Comparison
{
    std::size_t column;
    ValueGroups groups;
    Contingency counts;
};

Comparison compareColumn(const Subject &subject, const Evidence &evidence, std::size_t column)
{
    const TableSample::Placed &training = *evidence.train.sample->placed(column);
    const Column &test = evidence.test->sample->cells(*subject.inTest[column]);
    const std::size_t smaller =
        std::max<std::size_t>(1, std::min(training.places.size(), test.size()));
    const ValueGroups groups(training, subject.holdsClasses(column),
                             5 * training.places.size() / smaller);
    Contingency counts(2, groups.size());
    for (const double place : training.places)
        counts.add(0, groups.groupOf(place));
    for (std::size_t row = 0; row < test.size(); ++row)
        counts.add(1, groups.groupOf(training.axis.placeOf(test, row)));
    return {column, groups, counts};
}

Finding shiftFinding(const Subject &subject, const std::vector<Comparison> &shifted)
{
    std::vector<const Comparison *> worstFirst;
    worstFirst.reserve(shifted.size());
    for (const Comparison &comparison : shifted)
        worstFirst.push_back(&comparison);
    std::ranges::stable_sort(worstFirst, std::greater(),
                             [](const Comparison *one) { return one->counts.strength(); });
    Finding finding{.kind = Finding::Kind::Shift};
    for (const Comparison *comparison : worstFirst)
        finding.columns << subject.nameOf(comparison->column);
    finding.message = tr("The values of %1 are distributed differently in the test rows, so a "
                         "score there says little about rows like the training ones.")
                          .arg(listedNames(finding.columns));
    finding.chart = {
        .title = tr("The mix of %1").arg(finding.columns.first()),
        .x = {.names = {tr("Training"), tr("Test")}},
        .y = {.percent = true},
        .series = worstFirst.front()->counts.stackedBars(worstFirst.front()->groups, -0.5, 1),
        .sideways = true,
        .legend = true};
    return finding;
}

bool holdLikeValues(const Field &a, const Field &b)
{
    return (isNumeric(a.type) && isNumeric(b.type)) || (isTextual(a.type) && isTextual(b.type))
           || (a.type == b.type && (a.sparse || (a.shape == b.shape && a.element == b.element))
               && a.sparse == b.sparse);
}

Finding typeFinding(const Field &training, const Field &test)
{
    return {
        .kind = Finding::Kind::UnseenValues,
        .columns = {training.name},
        .message = tr("%1 holds another kind of value in the test rows: %2, where training has %3.")
                       .arg(training.name, typeName(test.type), typeName(training.type)),
        .table = {{tr("Training"), tr("Test")}, {typeName(training.type), typeName(test.type)}}};
}

} // namespace

QList<Finding> testFindings(const Subject &subject, const Evidence &evidence)
{
    const TableSample &training = *evidence.train.sample;
    const TableSample &test = *evidence.test->sample;
    const std::vector<std::size_t> columns = subject.usedColumns();
    QList<Finding> findings;
    std::vector<Comparison> shifted;
    for (const std::size_t column : columns) {
        const auto there = subject.inTest[column];
        if (!there || test.cells(*there).missingCount() == test.rows()
            || subject.column(column).totals.count == 0)
            continue;
        if (!holdLikeValues(training.schema()[column], test.schema()[*there])) {
            findings << typeFinding(training.schema()[column], test.schema()[*there]);
            continue;
        }
        const auto unseen = unseenValuesOf(subject, evidence, column);
        if (unseen)
            findings << *unseen;
        const bool explained = unseen && *unseen->count > subject.testRows / 20;
        if (explained || !training.placed(column) || subject.isId(column))
            continue;
        if (Comparison comparison = compareColumn(subject, evidence, column);
            comparison.counts.differs(columns.size()))
            shifted.push_back(std::move(comparison));
    }
    if (!shifted.empty())
        findings << shiftFinding(subject, shifted);
    return findings;
}

} // namespace riffle

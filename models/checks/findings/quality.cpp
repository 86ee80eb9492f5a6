#include "checks/findings/findings.h"
#include "core/wording.h"
#include "statistics/figure_text.h"

#include <QJsonArray>

#include <cmath>

namespace riffle {

namespace {

constexpr qsizetype mostListedColumns = 50;

/// A finding for the features that meet `test`, to be dropped, with a figure of each as evidence.
template<typename Test, typename Figure>
void addUselessColumns(QList<Finding> &findings, const Subject &subject, Finding::Kind kind,
                       const QString &sentence, const QString &heading, Test test, Figure figure)
{
    Finding finding{.kind = kind, .table = {{tr("Column"), heading}}};
    for (const std::size_t feature : subject.features) {
        if (!test(feature))
            continue;
        finding.columns << subject.nameOf(feature);
        if (finding.table.size() <= mostListedColumns)
            finding.table << QStringList{subject.nameOf(feature), figure(subject.column(feature))};
    }
    if (finding.columns.isEmpty())
        return;
    finding.message = sentence.arg(listedNames(finding.columns));
    finding.remedies = {dropRemedy(finding.columns)};
    findings << std::move(finding);
}

/// Whether the first of `sorted`, which may run either way, is a whole number (or 99.9) that keeps
/// turning up apart from all the others. Returns in how many rows, or 0.
std::size_t standInRows(const std::vector<double> &sorted)
{
    constexpr std::ptrdiff_t fewestOtherValues = 10;
    const double value = sorted.front();
    const auto rest = std::ranges::find_if(sorted, [&](double other) { return other != value; });
    const auto rows = std::size_t(rest - sorted.begin());
    std::vector<double> others;
    std::unique_copy(rest, sorted.end(), std::back_inserter(others));
    const bool nines = QString::number(std::abs(value)).remove(u'9') == u".";
    if ((std::fmod(value, 1) != 0 && !nines)
        || rows < std::max<std::size_t>(3, sorted.size() / 1000)
        || std::ssize(others) < fewestOtherValues)
        return 0;

    const double gap = std::abs(others.front() - value);
    const double range = std::abs(others.back() - others.front());
    const bool onlyNegative = value < 0 && others.front() >= 0;
    const bool standsOut =
        gap > 10 * range / double(others.size())
        || rows > 20 + 5 * std::size_t(std::count(rest, sorted.end(), others.front()));
    return gap > range / 2 || (onlyNegative && standsOut) ? rows : 0;
}

void addStandIns(QList<Finding> &findings, const Subject &subject, const TableSample &sample)
{
    std::map<double, Finding> byValue;
    for (const std::size_t column : subject.usedColumns()) {
        if (!isNumeric(subject.column(column).type) || sample.placed(column)->ascending.empty())
            continue;
        std::vector<double> sorted;
        for (const std::uint32_t row : sample.placed(column)->ascending)
            sorted.push_back(sample.placed(column)->places[row]);
        for (int end = 0; end < 2; ++end, std::ranges::reverse(sorted)) {
            const std::size_t rows = standInRows(sorted);
            if (rows == 0)
                continue;
            const auto [low, high] = std::minmax(sorted[rows], sorted.back());
            Finding &finding =
                byValue
                    .try_emplace(
                        sorted.front(),
                        Finding{.kind = Finding::Kind::StandIn,
                                .table = {{tr("Column"), tr("Share of rows"), tr("Other values")}}})
                    .first->second;
            finding.columns << subject.nameOf(column);
            finding.table << QStringList{subject.nameOf(column),
                                         shareText(double(rows) / double(sample.rows())),
                                         tr("%1 to %2").arg(figureText(low), figureText(high))};
        }
    }
    for (auto &[value, finding] : byValue) {
        const QString text = QString::number(value, 'g', QLocale::FloatingPointShortest);
        finding.message = tr("%1 looks like a stand-in for a missing value in %2: it recurs, far "
                             "from every other value.")
                              .arg(text, listedNames(finding.columns));
        finding.remedies = {{tr("Mark %1 as missing").arg(text),
                             {"mark-missing",
                              {{"columns", QJsonArray::fromStringList(finding.columns)},
                               {"values", QJsonArray{text}}}}}};
        findings << std::move(finding);
    }
}

void addTextInNumbers(QList<Finding> &findings, const Subject &subject, const Evidence &evidence)
{
    for (const std::size_t column : subject.usedColumns()) {
        const Census &census = evidence.train.census[column];
        const std::uint64_t others = subject.column(column).totals.count - census.numbers;
        if (census.firstOthers.empty() || others * 10 > census.numbers)
            continue;
        const QString &name = subject.nameOf(column);
        Finding finding{
            .kind = Finding::Kind::TextInNumbers,
            .columns = {name},
            .message = tr("%1 is read as text because of %2 such as %3 among its numbers.")
                           .arg(name, counted(others, tr("cell"), tr("cells")),
                                quotedExcerpt(census.firstOthers.front().text)),
            .count = others,
            .remedies =
                {{tr("Read as numbers"),
                  {"retype",
                   {{"columns", QJsonArray{name}}, {"type", "real"}, {"misfits", "missing"}}}}},
            .table = {{tr("Row"), name}}};
        for (const auto &[row, text] : census.firstOthers) {
            finding.table << QStringList{grouped(row + 1), toQString(text)};
            finding.tableRows << row;
        }
        findings << std::move(finding);
    }
}

void addRareClasses(QList<Finding> &findings, const Subject &subject, const Evidence &evidence)
{
    const auto &classes = evidence.train.census[*subject.label].values;
    const ColumnSummary &label = subject.column(*subject.label);
    const double fewest = double(label.totals.count) * std::min(0.01, 0.1 / double(classes.size()));
    std::multimap<std::uint64_t, std::string> rare;
    for (const auto &[key, value] : classes) {
        if (double(value.count) < fewest)
            rare.emplace(value.count, value.text);
    }
    if (rare.empty())
        return;
    Finding finding{.kind = Finding::Kind::RareClass,
                    .columns = {label.name},
                    .remedies = {{tr("Split with each class on both sides"),
                                  {"split", {{"method", "stratified"}, {"column", label.name}}}},
                                 {tr("Balance classes"), {"balance", {{"column", label.name}}}}},
                    .table = {{label.name, tr("Rows"), tr("Share")}}};
    QStringList names;
    for (const auto &[rows, text] : rare) {
        names << quotedExcerpt(text);
        finding.table << QStringList{toQString(text), grouped(rows),
                                     shareText(double(rows) / double(label.totals.count))};
    }
    finding.message =
        tr("%1 has so few rows of %2 that a model may ignore them and a test may lack them.")
            .arg(label.name, listedNames(names));
    findings << std::move(finding);
}

} // namespace

QList<Finding> qualityFindings(const Subject &subject, const Evidence &evidence)
{
    const TableSample &sample = *evidence.train.sample;
    QList<Finding> findings;
    addStandIns(findings, subject, sample);
    addTextInNumbers(findings, subject, evidence);
    if (subject.label)
        addRareClasses(findings, subject, evidence);

    const auto mostlyNumbers = [&](std::size_t i) {
        const Census &census = evidence.train.census[i];
        return !census.firstOthers.empty() && census.numbers > subject.column(i).totals.count / 2;
    };
    addUselessColumns(
        findings, subject, Finding::Kind::IdLike,
        tr("Every row has its own value of %1, which a model can only memorise."),
        tr("Distinct values"), [&](std::size_t i) { return subject.isId(i) && !mostlyNumbers(i); },
        [](const ColumnSummary &column) { return distinctText(column); });
    addUselessColumns(
        findings, subject, Finding::Kind::MostlyMissing, tr("Most cells are missing in %1."),
        tr("Missing"), [&](std::size_t i) { return subject.column(i).totals.missingShare() > 0.5; },
        [](const ColumnSummary &column) { return shareText(column.totals.missingShare()); });
    addUselessColumns(
        findings, subject, Finding::Kind::Constant,
        tr("There is only one value in %1, and so nothing to learn from."), tr("Value"),
        [&](std::size_t i) {
            const ColumnSummary &column = subject.column(i);
            return column.distinct->value == 1 && subject.summary->rows > 1
                   && column.totals.missingShare() <= 0.5;
        },
        [](const ColumnSummary &column) { return valueText(column.top.front()); });
    return findings;
}

} // namespace riffle

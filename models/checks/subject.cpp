#include "checks/subject.h"

#include "core/wording.h"
#include "statistics/column_roles.h"
#include "statistics/summarise.h"

#include <cmath>

namespace riffle {

namespace {

bool couldBeLabel(const ColumnSummary &column)
{
    return (isNumeric(column.type) || column.type == Type::Category || column.type == Type::Boolean)
           && column.distinct->value > 1;
}

/// The chance that two rows agree in this column. Values that are not listed are taken to be
/// equally common.
double chanceOfEqualCells(const ColumnSummary &column, std::uint64_t rows)
{
    if (column.type == Type::Tensor || rows == 0)
        return 0;
    const auto shareOf = [&](std::uint64_t count) { return double(count) / double(rows); };
    double chance = std::pow(shareOf(column.totals.missing), 2);
    double rest = shareOf(column.totals.count);
    for (const FrequentValue &value : column.top) {
        chance += std::pow(shareOf(value.count), 2);
        rest -= shareOf(value.count);
    }
    const double others =
        column.distinct->value - column.distinct->error - double(column.top.size());
    return chance + (others > 0 ? rest * rest / others : 0);
}

/// That chance counts each row as agreeing with itself, which is most of it where few values
/// repeat. What is left is doubled, and given three pairs to spare, since it is only an estimate.
double withoutSelfPairs(double chance, std::uint64_t rows)
{
    const double share = 1 / double(std::max<std::uint64_t>(rows, 1));
    return std::min(chance, 2 * std::max(0.0, chance - share) + 6 * share * share);
}

bool isIdLike(const ColumnSummary &figures, Source &table, std::size_t column, Job &job)
{
    constexpr std::size_t rowsToTell = 200;
    const auto count = double(figures.totals.count);
    if (count < 20 || figures.totals.missing > 0
        || figures.distinct->value + figures.distinct->error < 0.99 * count)
        return false;
    if (figures.type == Type::Integer)
        return figures.totals.max - figures.totals.min < 2 * count || isNamedLikeId(figures.name);
    if (figures.type != Type::Text)
        return false;
    const auto first = fetchRows(table, job, 0, rowsToTell, Cells::Values);
    return std::ranges::none_of(first->column(column).texts, [](std::string_view text) {
        return text.find(' ') != std::string_view::npos;
    });
}

} // namespace

Subject::Subject(std::shared_ptr<Source> source, std::shared_ptr<const TableSummary> tableSummary,
                 const QString &labelName, const QStringList &leftOut, Job &job)
    : table(std::move(source))
    , schema(table->schema())
    , summary(std::move(tableSummary))
    , label(labelName.isEmpty() ? schema->find(evidentLabels(*schema).value(0))
                                : schema->indexOf(labelName))
{
    if (!label && schema->size() > 1 && couldBeLabel(summary->columns.back())) {
        label = schema->size() - 1;
        labelGuessed = true;
    }
    for (std::size_t i = 0; i < schema->size(); ++i) {
        if (i != label && i != schema->weight && !leftOut.contains(nameOf(i)))
            features.push_back(i);
    }
    for (const std::size_t feature : features)
        (isIdLike(column(feature), *table, feature, job) ? ids : compared).push_back(feature);
    constexpr double mostRowsEqualByChance = 0.1;
    if (chanceOfAgreeingIn(compared) * double(summary->rows) / 2 > mostRowsEqualByChance)
        compared = features;
}

double Subject::chanceOfAgreeingIn(const std::vector<std::size_t> &columns) const
{
    double chance = 1;
    for (const std::size_t index : columns) {
        const double ofCells = chanceOfEqualCells(column(index), summary->rows);
        // A test table may number its rows from the start again.
        chance *= isId(index) ? ofCells : withoutSelfPairs(ofCells, summary->rows);
    }
    return chance;
}

void Subject::addTest(std::shared_ptr<Source> source, Job &job)
{
    job.beginStage(tr("Reading the test rows"));
    testRows = summarise(*source, job, {.basic = true, .unweighted = true}).rows;
    if (testRows == 0)
        return;
    test = std::move(source);
    const auto other = test->schema();
    const bool byPosition = other->size() == schema->size() && !(other->named && schema->named);
    QHash<QString, std::size_t> positions;
    for (std::size_t i = 0; i < other->size(); ++i)
        positions.insert(byPosition ? nameOf(i) : (*other)[i].name, i);
    for (const Field &field : schema->fields) {
        const auto found = positions.constFind(field.name);
        inTest.push_back(found == positions.cend() ? std::nullopt : std::optional(*found));
    }
    for (const std::size_t feature : features) {
        if (!inTest[feature]) {
            throw Error({.file = test->name()},
                        tr("The test table has no column “%1”.").arg(nameOf(feature)),
                        tr("Give both tables the same features, or leave this one out."));
        }
    }
}

QStringList Subject::namesOf(const std::vector<std::size_t> &columns) const
{
    QStringList names;
    for (const std::size_t index : columns)
        names << nameOf(index);
    return names;
}

std::vector<std::size_t> Subject::usedColumns() const
{
    std::vector<std::size_t> columns = features;
    if (label)
        columns.insert(columns.begin(), *label);
    return columns;
}

bool Subject::holdsClasses(std::size_t index) const
{
    constexpr double mostNumberedClasses = 100;
    const ColumnSummary &figures = column(index);
    if (figures.type == Type::Category || figures.type == Type::Boolean)
        return true;
    if (index != label || !isNumeric(figures.type) || figures.hasEstimates())
        return false;
    // Numbered classes repeat, and leave few numbers out between them.
    const double distinct = figures.distinct->value;
    const bool whole = std::ranges::all_of(figures.top, [](const FrequentValue &value) {
        return std::fmod(toQString(value.text).toDouble(), 1) == 0;
    });
    const bool numbered = figures.totals.min >= -1 && figures.totals.max <= distinct;
    return whole && isCategory(std::uint64_t(distinct), figures.totals.count)
           && (distinct <= 10 || (numbered && distinct <= mostNumberedClasses));
}

} // namespace riffle

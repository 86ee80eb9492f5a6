#include "formats/csv/column_plan.h"

#include "core/wording.h"
#include "formats/values/parse_column.h"

namespace riffle::csv {

namespace {

/// Keeps the guess quick. A wrong one costs time, never correctness.
constexpr std::size_t mostRowsGuessedFrom = 500;

/// The evidence of one block. Most columns fit their guess, and need only be counted.
struct BlockEvidence
{
    std::vector<std::uint32_t> fittingCells;
    std::vector<std::pair<std::size_t, TypeEvidence>> others;
};

} // namespace

ColumnPlan ColumnPlan::guess(const std::shared_ptr<CsvRows> &rows, Input &input,
                             const ReadOptions &options, Job &job)
{
    const Layout &layout = rows->layout();
    ColumnPlan plan{.rows = rows, .names = layout.header ? layout.names : options.names};
    if (plan.names.isEmpty())
        plan.namesFile = namesBeside(input, layout.columns, job);
    if (plan.namesFile)
        plan.names = plan.namesFile->names;
    plan.named = !plan.names.isEmpty();
    plan.names.resize(qsizetype(layout.columns));
    plan.names = uniqueNames(plan.names);

    RowGrid grid;
    rows->readSample(grid);
    plan.choices.resize(layout.columns);
    for (std::size_t column = 0; column < layout.columns; ++column) {
        plan.choices[column].spelling.missingMarks =
            missingMarksFor(plan.names[qsizetype(column)], options);
        CellRun cells = grid.column(column);
        cells.rows = std::min(cells.rows, mostRowsGuessedFrom);
        plan.evidence.push_back(plan.evidenceOf(column, cells));
    }
    plan.choose(options);
    return plan;
}

ColumnPlan ColumnPlan::surveyed(const ReadOptions &options, Job &job) const
{
    ColumnPlan result = *this;
    for (std::size_t column = 0; column < choices.size(); ++column) {
        if (choices[column].isOpen())
            result.evidence[column] = {};
    }
    std::vector<std::uint64_t> fittingCells(choices.size());

    rows->scan(job, {}, [&](const RowGrid &grid, const TextPosition &, std::size_t) -> Commit {
        const auto found = std::make_shared<BlockEvidence>();
        found->fittingCells.resize(choices.size());
        Column values;
        for (std::size_t column = 0; column < choices.size(); ++column) {
            if (!choices[column].isOpen())
                continue;
            const CellRun cells = grid.column(column);
            if (vouchesFor(column)) {
                const ParseOutcome outcome = parseColumn(cells, choices[column].spelling, values);
                if (!outcome.firstMisfit && !outcome.hugeIntegers) {
                    found->fittingCells[column] =
                        std::uint32_t(values.size() - values.missingCount());
                    continue;
                }
            }
            if (TypeEvidence seen = evidenceOf(column, cells); seen.cells() > 0)
                found->others.emplace_back(column, std::move(seen));
        }
        return [&, found] {
            for (std::size_t column = 0; column < choices.size(); ++column)
                fittingCells[column] += found->fittingCells[column];
            for (const auto &[column, seen] : found->others)
                result.evidence[column].merge(seen);
        };
    });

    for (std::size_t column = 0; column < choices.size(); ++column)
        result.evidence[column].addLike(evidence[column], fittingCells[column]);
    result.choose(options);
    result.settled = true;
    return result;
}

ColumnPlan ColumnPlan::including(std::size_t column, const CellRun &cells,
                                 const ReadOptions &options) const
{
    ColumnPlan result = *this;
    result.evidence[column].merge(evidenceOf(column, cells));
    result.choose(options);
    return result;
}

ColumnPlan ColumnPlan::widened(const std::vector<std::size_t> &columns) const
{
    ColumnPlan result = *this;
    if (columns.empty())
        return result;
    Schema wider = *schema;
    for (const std::size_t column : columns) {
        wider.fields[column].type = result.choices[column].spelling.type = Type::Real;
        result.evidence[column].add(result.choices[column].spelling.decimalMark == '.' ? "0.5"
                                                                                       : "0,5");
    }
    result.schema = std::make_shared<const Schema>(std::move(wider));
    return result;
}

void ColumnPlan::choose(const ReadOptions &options)
{
    choices = chooseTypes(names, evidence, options, rows->layout().dialect.delimiter == ';');
    QStringList shown = names;
    for (auto chosen = options.columns.begin(); chosen != options.columns.end(); ++chosen) {
        const qsizetype column = names.indexOf(chosen.key());
        if (column < 0) {
            throw Error::wrongCall(tr("The table has no column “%1”.").arg(chosen.key()),
                                   tr("Its columns are %1.").arg(names.mid(0, 30).join(u", ")));
        }
        if (!chosen->name.isEmpty())
            shown[column] = chosen->name;
    }
    Schema made{.named = named || shown != names};
    shown = uniqueNames(shown);
    for (std::size_t column = 0; column < choices.size(); ++column)
        made.fields.push_back(
            {.name = shown[qsizetype(column)], .type = choices[column].spelling.type});
    if (namesFile)
        made.label = namesFile->label;
    if (const auto label = made.find(options.label))
        made.label = label;
    schema = std::make_shared<const Schema>(std::move(made));
}

TypeEvidence ColumnPlan::evidenceOf(std::size_t column, const CellRun &cells) const
{
    const Spelling asText{.missingMarks = choices[column].spelling.missingMarks};
    Column texts;
    parseColumn(cells, asText, texts);
    TypeEvidence seen;
    for (std::size_t row = 0; row < texts.size() && !seen.isHopeless(); ++row)
        seen.add(texts.texts[row]);
    return seen;
}

/// Whether cells that fit the column's spelling tell no more than its evidence does already.
bool ColumnPlan::vouchesFor(std::size_t column) const
{
    using enum CellReading;
    const TypeEvidence &seen = evidence[column];
    const auto isAmbiguous = [&](CellReading one, CellReading other) {
        return seen[one].fitsAll() && seen[other].fitsAll()
               && (seen[one].telling || seen[other].telling);
    };
    const Spelling &spelling = choices[column].spelling;
    return !isTextual(spelling.type) && !spelling.chosen && !isAmbiguous(PointNumber, CommaNumber)
           && !isAmbiguous(DayFirst, MonthFirst);
}

} // namespace riffle::csv

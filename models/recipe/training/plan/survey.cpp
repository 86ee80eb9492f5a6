#include "recipe/training/plan/survey.h"

#include "core/wording.h"
#include "statistics/summarise.h"
#include "steps/derive/derived_columns.h"

#include <QRegularExpression>

#include <cmath>

namespace riffle {

namespace {

/// The columns that are `unread` get a name and a type, and no figures.
TableSummary summaryWithout(const std::vector<std::size_t> &unread,
                            const std::shared_ptr<Source> &table, Job &job)
{
    if (unread.empty() || unread.size() == table->schema()->size())
        return summarise(*table, job, {.basic = true});
    const auto others = deriveColumns(table, [unread](const Schema &schema) {
        return replacingColumns(schema, unread, [](std::size_t) { return DerivedColumns(); });
    });
    TableSummary summary = summarise(*others, job, {.basic = true});
    for (const std::size_t column : unread) {
        summary.columns.insert(summary.columns.begin() + std::ptrdiff_t(column),
                               {.name = (*table->schema())[column].name, .type = Type::Tensor});
    }
    return summary;
}

} // namespace

std::vector<std::size_t> plainImages(const AppliedSteps &applied)
{
    const auto isArrays = [](const std::shared_ptr<Source> &file) {
        return QStringList{"idx", "npy", "hdf5"}.contains(file->format());
    };
    const auto changesNoCell = [](const Step &step) {
        return !step.enabled || step.kind == u"test-file";
    };
    std::vector<std::size_t> columns;
    if (!std::ranges::all_of(applied.inputs, isArrays)
        || !std::ranges::all_of(applied.recipe.steps, changesNoCell))
        return columns;
    const auto schema = applied.result()->schema();
    for (std::size_t column = 0; column < schema->size(); ++column) {
        if (const Field &field = (*schema)[column];
            field.type == Type::Tensor && field.element == Element::U8)
            columns.push_back(column);
    }
    return columns;
}

TrainingSurvey::TrainingSurvey(std::shared_ptr<Source> table, const AppliedSteps &applied, Job &job)
    : m_table(std::move(table))
    , m_summary(summaryWithout(plainImages(applied), m_table, job))
    , m_schema(m_table->schema())
    , m_notes(m_table->notes())
{
    const QList<Step> &steps = applied.recipe.steps;
    const auto join = std::ranges::find_if(
        steps, [](const Step &step) { return step.enabled && step.kind == u"join"; });
    if (join != steps.end())
        m_beforeJoin = applied.tables[std::size_t(join - steps.begin())]->schema();
}

std::optional<ValueCounts> TrainingSurvey::values(std::size_t column, Part part, std::size_t most,
                                                  Job &job) const
{
    const std::tuple key(column, part, most);
    if (const std::scoped_lock lock(m_mutex); m_values.contains(key))
        return m_values[key];
    auto counts = countFewValues(*m_table, column, most, job, part);
    const std::scoped_lock lock(m_mutex);
    return m_values[key] = std::move(counts);
}

bool TrainingSurvey::isRowId(std::size_t column) const
{
    constexpr std::uint64_t fewestToTell = 20;
    const bool named = isNamedLikeId(schema()[column].name);
    const Totals &figures = totals(column);
    if (type(column) != Type::Integer || figures.missing > 0 || rows() < 2)
        return named && type(column) == Type::Text;

    // n different whole numbers are spread at least as widely as 1 to n are. A test file may count
    // from the start again.
    const double span = figures.max - figures.min + 1;
    const double count = partColumn(schema()) ? std::min(span, double(rows())) : double(rows());
    const double evenSpread = std::sqrt((count * count - 1) / 12);
    const double spread = figures.moments.deviation() / evenSpread;
    if (named)
        return span >= double(rows()) / 2 && (spread > 0.999999 || partColumn(schema()));
    return rows() >= fewestToTell && (figures.min == 0 || figures.min == 1)
           && span == double(rows()) && std::abs(spread - 1) < 1e-9;
}

bool TrainingSurvey::isIndicator(std::size_t column) const
{
    return type(column) == Type::Boolean
           || (type(column) == Type::Integer && totals(column).min == 0 && totals(column).max == 1);
}

bool TrainingSurvey::isConstant(std::size_t column, Job &job) const
{
    return isNumeric(type(column)) ? totals(column).min == totals(column).max
                                   : values(column, Part::Train, 1, job).has_value();
}

bool TrainingSurvey::precedesJoin(std::size_t column) const
{
    return m_beforeJoin && m_beforeJoin->find(schema()[column].name);
}

bool TrainingSurvey::holdsNumberLists(std::size_t column, Job &job) const
{
    constexpr std::size_t rowsToTell = 20;
    static const QRegularExpression list(R"(^\[[-+.,eE\d\s\[\]]*\]$)");
    const auto first = fetchRows(*m_table, job, 0, rowsToTell, Cells::Values);
    Column scratch;
    const Column &cells = first->values(column, scratch);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (!cells.missing[row] && !list.match(toQString(cells.texts[row])).hasMatch())
            return false;
    }
    return cells.missingCount() < cells.size();
}

std::optional<Note> TrainingSurvey::doubtAbout(std::size_t column) const
{
    const Field &field = schema()[column];
    if (field.type != Type::Text || field.freeText)
        return std::nullopt;
    const auto found = std::ranges::find_if(m_notes, [&](const Note &note) {
        return !note.fixes.isEmpty() && note.text.startsWith(tr("Column “%1”").arg(field.name));
    });
    return found == m_notes.end() ? std::nullopt : std::optional(*found);
}

} // namespace riffle

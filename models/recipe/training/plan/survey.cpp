#include "recipe/training/plan/survey.h"

#include "core/wording.h"
#include "statistics/summarise.h"

#include <QRegularExpression>

#include <cmath>

namespace riffle {

namespace {

bool isNamedLikeId(const QString &name)
{
    static const QRegularExpression id(
        R"((?i:^(.*[_ .-])?(id|uuid|guid)$|^(index|idx|instant|row_?(id|no|num|number)?|unnamed: 0)$))"
        R"(|[a-z](Id|ID)$)");
    return id.match(name).hasMatch();
}

} // namespace

TrainingSurvey::TrainingSurvey(std::shared_ptr<Source> table, Job &job)
    : m_table(std::move(table))
    , m_summary(summarise(*m_table, job, {.basic = true}))
    , m_schema(m_table->schema())
    , m_notes(m_table->notes())
{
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

std::optional<std::size_t> evidentLabel(const Schema &schema)
{
    if (schema.label)
        return schema.label;
    for (const char *name : {"label", "target", "class", "y", "labels", "outcome", "survived"}) {
        for (std::size_t column = schema.size(); column-- > 0;) {
            if (schema[column].name.compare(QLatin1String(name), Qt::CaseInsensitive) == 0
                && schema[column].type != Type::Tensor)
                return column;
        }
    }
    return std::nullopt;
}

} // namespace riffle

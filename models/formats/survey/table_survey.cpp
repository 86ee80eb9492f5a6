#include "formats/survey/table_survey.h"

#include "core/value_text.h"
#include "core/wording.h"
#include "formats/declared/declared_number.h"
#include "formats/declared/label_table.h"
#include "formats/survey/batch_writing.h"
#include "formats/survey/common_labels.h"
#include "formats/survey/narrow_numbers.h"
#include "formats/values/numbers.h"
#include "statistics/summary.h"

#include <cmath>

namespace riffle {

/// A column's survey while rows are still coming.
struct ColumnFindings
{
    ColumnSurvey survey;
    std::optional<LabelTable> values{}; ///< Given up once there are too many.

    void addValue(std::string_view text, const Field &field)
    {
        constexpr std::size_t longestMeanLabel = 256;
        const std::size_t most =
            field.labels.size() + (field.type == Type::Category ? 100'000 : mostCategories);
        if (values->add(text)
            && (values->size() > most || values->bytes() > most * longestMeanLabel))
            values.reset();
    }
    void merge(const ColumnFindings &part, const Field &field);
};

void ColumnFindings::merge(const ColumnFindings &part, const Field &field)
{
    survey.merge(part.survey);
    survey.firstMissingRow = std::min(survey.firstMissingRow, part.survey.firstMissingRow);
    survey.zeros += part.survey.zeros;
    survey.usedWidth = std::max(survey.usedWidth, part.survey.usedWidth);
    for (const auto flag :
         {&ColumnSurvey::hugeIntegers, &ColumnSurvey::infinite, &ColumnSurvey::milliseconds,
          &ColumnSurvey::microseconds, &ColumnSurvey::oddYears, &ColumnSurvey::words})
        survey.*flag |= part.survey.*flag;
    if (!part.values)
        values.reset();
    for (std::size_t i = 0; values && i < part.values->size(); ++i)
        addValue(part.values->labels()[i], field);
}

namespace {

void examineTexts(const Column &cells, const Field &field, ColumnFindings &found)
{
    for (std::size_t row = 0; row < cells.size() && (found.values || !found.survey.words); ++row) {
        if (cells.missing[row])
            continue;
        if (found.values)
            found.addValue(cells.texts[row], field);
        found.survey.words = found.survey.words || !isListOfNumbers(cells.texts[row]);
    }
}

void examineTimes(const Column &cells, ColumnSurvey &survey)
{
    constexpr std::int64_t firstDay = -719'162;
    constexpr std::int64_t endDay = 2'932'897;
    const std::int64_t day = cells.type == Type::Date ? 1 : microsecondsPerDay;
    for (const std::int64_t value : cells.integers) {
        survey.oddYears |= value < firstDay * day || value >= endDay * day;
        survey.milliseconds |= day > 1 && value % 1'000'000 != 0;
        survey.microseconds |= day > 1 && value % 1000 != 0;
    }
}

template<typename Number>
bool isHuge(Number value)
{
    return std::cmp_greater(value, largestExactInteger)
           || std::cmp_less(value, -largestExactInteger);
}

void examineTensors(const Column &cells, const Field &field, ColumnSurvey &survey)
{
    for (const std::uint32_t index : cells.indices)
        survey.usedWidth = std::max<std::size_t>(survey.usedWidth, index + std::size_t(1));
    withElement(field.element, [&](auto element) {
        if constexpr (std::is_integral_v<decltype(element)> && sizeof element == 8) {
            for (std::size_t at = 0; at < cells.elements.size(); at += sizeof element) {
                std::memcpy(&element, &cells.elements[at], sizeof element);
                survey.hugeIntegers |= isHuge(element);
            }
        }
    });
}

void examineExtent(const Column &cells, ColumnExtent &extent)
{
    extent.missing = cells.missingCount();
    if (cells.type == Type::Real) {
        extent.needsDouble = std::ranges::any_of(
            cells.reals, [](double value) { return float(value) != value && value == value; });
    } else if (isTextual(cells.type)) {
        for (const std::string_view text : cells.texts)
            extent.longestText = std::max(extent.longestText, text.size());
    } else if (cells.type != Type::Tensor) {
        std::int64_t lowest = extent.lowest;
        std::int64_t highest = extent.highest;
        for (const std::int64_t value : cells.integers) {
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
        extent.lowest = lowest;
        extent.highest = highest;
    }
}

ColumnFindings examine(const Column &cells, const Field &field, std::uint64_t firstRow,
                       SurveyDepth depth, bool tooManyValues)
{
    ColumnFindings found;
    ColumnSurvey &survey = found.survey;
    examineExtent(cells, survey);
    if (depth == SurveyDepth::Extents)
        return found;
    if (survey.missing > 0)
        survey.firstMissingRow =
            firstRow + (std::ranges::find(cells.missing, 1) - cells.missing.begin());
    if (isTextual(field.type)) {
        if (!tooManyValues)
            found.values.emplace();
        examineTexts(cells, field, found);
    } else if (field.type == Type::Real) {
        survey.zeros = std::ranges::count(cells.reals, 0.0);
        survey.infinite = std::ranges::any_of(cells.reals, [](double x) { return std::isinf(x); });
    } else if (field.type == Type::Integer) {
        survey.zeros = std::ranges::count(cells.integers, 0) - survey.missing;
        survey.hugeIntegers = !survey.fitsDouble();
    } else if (field.type == Type::Tensor) {
        examineTensors(cells, field, survey);
    } else if (field.type != Type::Boolean) {
        examineTimes(cells, survey);
    }
    return found;
}

ColumnSurvey concluded(const ColumnFindings &found, const Field &field, std::uint64_t rows)
{
    ColumnSurvey survey = found.survey;
    if (!found.values)
        return survey;
    std::vector<std::string> &labels = survey.labels.emplace(found.values->labels());
    std::sort(labels.begin() + std::ptrdiff_t(field.labels.size()), labels.end());
    const bool repeats = isCategory(labels.size(), rows - survey.missing);
    survey.category =
        !labels.empty() && (field.type == Type::Category || (repeats && !field.freeText));
    return survey;
}

/// The inverse of concluded().
ColumnFindings reopened(const ColumnSurvey &survey)
{
    ColumnFindings found{survey};
    if (survey.labels)
        found.values.emplace(*survey.labels);
    found.survey.labels.reset();
    found.survey.category = false;
    return found;
}

} // namespace

void ColumnExtent::merge(const ColumnExtent &other)
{
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
    needsDouble |= other.needsDouble;
    longestText = std::max(longestText, other.longestText);
    missing += other.missing;
}

bool ColumnExtent::fitsDouble() const
{
    return !isHuge(lowest) && !isHuge(highest);
}

bool hasExtent(const Field &field)
{
    return field.type != Type::Tensor && (field.type != Type::Real || isNarrow(field));
}

Surveyor::Surveyor(std::shared_ptr<const Schema> schema, SurveyDepth depth)
    : m_schema(std::move(schema))
    , m_depth(depth)
    , m_tooManyValues(m_schema->size())
{
    for (const Field &field : m_schema->fields) {
        ColumnFindings &found = m_all.emplace_back();
        if (isTextual(field.type))
            found.values.emplace(field.labels);
    }
}

Surveyor::~Surveyor() = default;

void Surveyor::add(std::uint64_t firstRow, std::size_t rows,
                   const std::function<const Column &(std::size_t)> &values)
{
    const Schema &schema = *m_schema;
    std::vector<ColumnFindings> parts(schema.size());
    for (std::size_t column = 0; column < schema.size(); ++column) {
        if (m_depth == SurveyDepth::Full || hasExtent(schema[column]))
            parts[column] =
                examine(values(column), schema[column], firstRow, m_depth, m_tooManyValues[column]);
    }
    const std::scoped_lock lock(m_mutex);
    m_rows += rows;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        m_all[column].merge(parts[column], schema[column]);
        m_tooManyValues[column] = !m_all[column].values;
    }
}

TableSurvey Surveyor::soFar() const
{
    const std::scoped_lock lock(m_mutex);
    TableSurvey table{m_schema, m_rows};
    for (std::size_t column = 0; column < table.schema->size(); ++column)
        table.columns.push_back(concluded(m_all[column], (*table.schema)[column], table.rows));
    return table;
}

TableSurvey surveyTable(Source &source, Job &job, std::uint64_t until, SurveyDepth depth)
{
    job.beginStage(tr("Checking the values"));
    const auto schema = source.schema();
    Surveyor surveyor(schema, depth);
    std::vector<Column> scratch(job.threads());
    source.scan(job, {.until = until}, [&](const Batch &batch, std::size_t worker) -> Commit {
        requireSchema(batch, *schema);
        surveyor.add(batch.firstRow, batch.rows(), [&](std::size_t column) -> const Column & {
            return batch.values(column, scratch[worker]);
        });
        return {};
    });
    return surveyor.soFar();
}

ColumnSurvey surveyCells(const Column &cells, const Field &field)
{
    return examine(cells, field, 0, SurveyDepth::Full, true).survey;
}

void mergeSurvey(TableSurvey &all, const TableSurvey &more)
{
    all.rows += more.rows;
    for (std::size_t column = 0; column < all.columns.size(); ++column) {
        const Field &field = (*all.schema)[column];
        ColumnFindings found = reopened(all.columns[column]);
        found.merge(reopened(more.columns[column]), field);
        all.columns[column] = concluded(found, field, all.rows);
    }
}

Schema withCommonLabels(const TableSurvey &survey)
{
    Schema schema = withFittingNumbers(survey);
    for (std::size_t column = 0; column < schema.size(); ++column) {
        Field &field = schema.fields[column];
        if (survey.columns[column].category) {
            field.type = Type::Category;
            field.labels = *survey.columns[column].labels;
        }
        field.freeText = field.type == Type::Text;
    }
    return schema;
}

Error changedWhileRead(const Source &source)
{
    return {{.file = source.name()},
            tr("The data changed while it was being read."),
            tr("Try again once nothing else writes to it.")};
}

std::size_t labelColumn(const Schema &schema, const QString &name)
{
    if (!name.isEmpty())
        return schema.indexOf(name);
    const std::size_t last = schema.size() - 1;
    return schema.label.value_or(last > 0 && schema.weight == last ? last - 1 : last);
}

void Obstacles::add(const Field &field, const QString &cause, const QString &remedy)
{
    m_causes << tr("“%1” %2").arg(field.name, cause);
    if (!m_remedies.contains(remedy))
        m_remedies << remedy;
}

void Obstacles::addMissing(const Field &field, const ColumnSurvey &column)
{
    if (column.missing == 0)
        return;
    add(field,
        tr("has %1, the first in row %2")
            .arg(counted(column.missing, tr("missing value"), tr("missing values")),
                 grouped(column.firstMissingRow + 1)),
        tr("Fill the missing values, or drop their rows."));
}

void Obstacles::refuse(const Source &source, const QString &summary) const
{
    constexpr qsizetype mostListed = 8;
    if (m_causes.isEmpty())
        return;
    QStringList listed = m_causes.mid(0, mostListed);
    if (m_causes.size() > mostListed)
        listed << tr("and %1 more").arg(grouped(m_causes.size() - mostListed));
    throw Error({.file = source.name()}, tr("%1: %2.").arg(summary, listed.join(u"; ")),
                m_remedies.join(u' '));
}

} // namespace riffle

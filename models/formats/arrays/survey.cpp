#include "formats/arrays/survey.h"

#include "core/wording.h"

namespace riffle {

namespace {

TableSurvey surveyForArrays(Source &source, Job &job)
{
    const auto schema = source.schema();
    if (std::ranges::any_of(schema->fields, hasExtent))
        return surveyTable(source, job, UINT64_MAX, SurveyDepth::Extents);
    job.beginStage(tr("Counting the rows"));
    return {schema, countRows(source, job), std::vector<ColumnSurvey>(schema->size())};
}

} // namespace

Survey::Survey(Source &source, Job &job)
    : m_table(surveyForArrays(source, job))
    , m_missingTensors(m_table.columns.size())
{
    job.beginStage(tr("Writing"));
}

std::vector<std::size_t> Survey::columns(std::optional<std::size_t> leftOut) const
{
    std::vector<std::size_t> all;
    for (std::size_t column = 0; column < schema().size(); ++column) {
        if (column != leftOut)
            all.push_back(column);
    }
    return all;
}

std::optional<std::size_t> Survey::label() const
{
    const Schema &fields = *m_table.schema;
    if (fields.size() == 2 && (fields[0].type == Type::Tensor) != (fields[1].type == Type::Tensor))
        return fields[0].type == Type::Tensor ? 1 : 0;
    return fields.size() > 1 ? fields.label : std::nullopt;
}

Slot Survey::slotFor(std::size_t column, Coding textCoding) const
{
    const ColumnExtent &extent = m_table.columns[column];
    Slot slot{.field = schema()[column]};
    Element &element = slot.field.element;
    const Type type = slot.field.type;
    if (type == Type::Tensor)
        return slot;
    if (type == Type::Real) {
        element = element == Element::F32 && !extent.needsDouble ? Element::F32 : Element::F64;
    } else if (isTime(type)) {
        slot.coding = Coding::Time;
        slot.nanosecondsPerTick = type == Type::Date ? nanosecondsPerDay : 1000;
    } else if (isTextual(type)) {
        slot.coding = textCoding;
        slot.characters = extent.longestText;
    } else if (extent.missing > 0 && extent.fitsDouble()) {
        slot.field.type = Type::Real;
        element = Element::F64;
    } else if (extent.missing > 0) {
        slot.field.type = Type::Text;
        slot.coding = textCoding;
        slot.characters = std::numeric_limits<std::int64_t>::digits10 + 2;
    } else if (type == Type::Boolean) {
        element = Element::U8;
    } else if (!holdsRange(element, extent.lowest, extent.highest)) {
        element = Element::I64;
    }
    return slot;
}

std::optional<Element> Survey::sharedElement(const std::vector<std::size_t> &columns) const
{
    std::optional<Element> shared;
    ColumnExtent all;
    for (const std::size_t column : columns) {
        const Field field = slotFor(column, Coding::Chars).field;
        if (!isNumeric(field.type))
            return std::nullopt;
        all.merge(m_table.columns[column]);
        if (!shared || shared == field.element)
            shared = field.element;
        else
            shared = isReal(*shared) || isReal(field.element) ? Element::F64 : Element::I64;
    }
    return shared == Element::F64 && !all.fitsDouble() ? std::nullopt : shared;
}

QList<Note> Survey::notes() const
{
    QList<Note> notes;
    for (const std::size_t column : columns()) {
        const Field &field = schema()[column];
        const std::uint64_t missing = m_table.columns[column].missing + m_missingTensors[column];
        if (const std::size_t longest = m_table.columns[column].longestText; longest > 10'000) {
            notes << Note{tr("Every cell of “%1” takes the room of its longest, which has %2. "
                             "Parquet and Avro take less.")
                              .arg(field.name, counted(longest, tr("byte"), tr("bytes")))};
        }
        if (missing == 0 || !(isTextual(field.type) || field.type == Type::Tensor))
            continue;
        notes << Note{tr("“%1” has %2, written as %3.")
                          .arg(field.name,
                               counted(missing, tr("missing cell"), tr("missing cells")),
                               field.type == Type::Tensor ? tr("zeros") : tr("empty text"))};
    }
    return notes;
}

} // namespace riffle

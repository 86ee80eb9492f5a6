#include "formats/opening/united_schema.h"

#include "core/error.h"
#include "core/packed_rows.h"
#include "core/value_text.h"
#include "core/wording.h"
#include "formats/values/numbers.h"

#include <QHash>

#include <unordered_set>

namespace riffle {

namespace {

bool isHugeInteger(std::int64_t value)
{
    return value > largestExactInteger || value < -largestExactInteger;
}

Type commonType(Type one, Type other)
{
    if (one == other)
        return one;
    if (isNumeric(one) && isNumeric(other))
        return Type::Real;
    return isTime(one) && isTime(other) ? Type::DateTime : Type::Text;
}

/// One united column while the parts are gone through.
class FieldUnion
{
public:
    explicit FieldUnion(Field first)
        : m_field(std::move(first))
    {
        m_field.labels.clear();
    }

    void add(const Field &field, Seen seen, const QString &part)
    {
        ++m_parts;
        if (field.type == Type::Tensor || m_field.type == Type::Tensor)
            addTensor(field, part);
        for (const std::string &label : field.labels) {
            if (m_labels.insert(label).second)
                m_field.labels.push_back(label);
        }
        m_huge = m_huge || seen.hugeInteger;
        if (seen.value)
            m_type = commonType(m_type.value_or(field.type), field.type);
    }

    Field result(std::size_t parts) const
    {
        Field field = m_field;
        field.type = m_type == Type::Real && m_huge ? Type::Text : m_type.value_or(field.type);
        if (field.type != Type::Category)
            field.labels.clear();
        if (field.type == Type::Tensor && m_parts < parts) {
            throw Error({.column = field.name}, tr("Only some of the files have these arrays."),
                        tr("Open the files one at a time."));
        }
        return field;
    }

private:
    void addTensor(const Field &field, const QString &part)
    {
        if (field.sparse && m_field.sparse && field.firstIndex == m_field.firstIndex) {
            m_field.shape = std::max(m_field.shape, field.shape);
        } else if (field != m_field) {
            throw Error({.file = part, .column = field.name},
                        tr("The arrays differ in shape or type from those of the earlier files."),
                        tr("Open the files one at a time."));
        }
    }

    Field m_field;
    std::optional<Type> m_type;
    std::unordered_set<std::string> m_labels;
    std::size_t m_parts = 0;
    bool m_huge = false;
};

/// The columns, and then a text column for the spelling of each that has values of its own.
struct SpelledSchema
{
    explicit SpelledSchema(const Schema &plain)
        : schema(std::make_shared<Schema>(plain))
    {
        for (std::size_t i = 0; i < plain.size(); ++i) {
            if (isTextual(plain[i].type) || plain[i].type == Type::Tensor)
                continue;
            spelled.push_back(i);
            schema->fields.push_back({});
        }
    }

    std::shared_ptr<Schema> schema;
    std::vector<std::size_t> spelled;
};

class BatchWithSpellings final : public Batch
{
public:
    BatchWithSpellings(const Batch &plain, const SpelledSchema &layout)
        : Batch(layout.schema, plain.rows())
        , m_plain(plain)
        , m_spelled(layout.spelled)
    {
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const std::size_t width = m_plain.schema().size();
        return column < width ? m_plain.values(column, scratch)
                              : m_plain.texts(m_spelled[column - width], scratch);
    }

private:
    const Batch &m_plain;
    const std::vector<std::size_t> &m_spelled;
};

class UnpackedUnion final : public Batch
{
public:
    UnpackedUnion(std::shared_ptr<const Schema> united, Records records)
        : Batch(std::move(united), records.size())
        , m_layout(schema())
        , m_all(unpackValues(m_layout.schema, records))
    {
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        return m_all->values(column, scratch);
    }
    const Column &texts(std::size_t column, Column &scratch) const override
    {
        const auto found = std::ranges::lower_bound(m_layout.spelled, column);
        if (found == m_layout.spelled.end() || *found != column)
            return m_all->texts(column, scratch);
        return m_all->values(schema().size() + std::size_t(found - m_layout.spelled.begin()),
                             scratch);
    }
    Records records(Column &scratch) const override { return m_all->records(scratch); }

private:
    SpelledSchema m_layout;
    std::unique_ptr<Batch> m_all;
};

} // namespace

void Seen::look(const Column &cells)
{
    value = value || cells.missingCount() < cells.size();
    if (cells.type == Type::Integer)
        hugeInteger = hugeInteger || std::ranges::any_of(cells.integers, isHugeInteger);
}

QStringList disputedColumns(const std::vector<PartColumns> &parts)
{
    QHash<QString, Type> firstType;
    QStringList disputed;
    for (const PartColumns &part : parts) {
        for (const Field &field : part.schema->fields) {
            if (!firstType.contains(field.name))
                firstType.insert(field.name, field.type);
            else if (firstType[field.name] != field.type)
                disputed << field.name;
        }
    }
    disputed.removeDuplicates();
    return disputed;
}

Schema unitedSchema(const std::vector<PartColumns> &parts)
{
    std::vector<FieldUnion> columns;
    QHash<QString, std::size_t> places;
    for (const PartColumns &part : parts) {
        bool related = columns.empty() || part.schema->size() == 0;
        for (std::size_t i = 0; i < part.schema->size(); ++i) {
            const Field &field = (*part.schema)[i];
            related = related || places.contains(field.name);
            if (!places.contains(field.name)) {
                places.insert(field.name, columns.size());
                columns.emplace_back(field);
            }
            columns[places[field.name]].add(field, part.seen[i], part.name);
        }
        if (!related) {
            throw Error({.file = part.name},
                        tr("It has no column in common with the files before it."),
                        tr("Leave it out, or say whether the files have a header."));
        }
    }
    Schema united = *parts.front().schema;
    united.fields.clear();
    for (const FieldUnion &column : columns)
        united.fields.push_back(column.result(parts.size()));
    return united;
}

UnitedBatch::UnitedBatch(std::shared_ptr<const Schema> united, const Batch &part,
                         const Mapping &mapping, bool preview)
    : Batch(std::move(united), part.rows())
    , m_part(part)
    , m_mapping(mapping)
    , m_preview(preview)
{
}

/// A column that follows from the part's path, or one that it lacks.
const Column &UnitedBatch::added(std::size_t column, Type type, Column &scratch) const
{
    scratch.reset(type, rows());
    const std::size_t constant = column + m_mapping.constants.size() - schema().size();
    if (constant < m_mapping.constants.size() && m_mapping.constants[constant]) {
        std::ranges::fill(scratch.texts, scratch.arena.copy(*m_mapping.constants[constant]));
    } else {
        for (std::size_t row = 0; row < rows(); ++row)
            scratch.setMissing(row);
    }
    return scratch;
}

const Column &UnitedBatch::texts(std::size_t column, Column &scratch) const
{
    const std::optional<std::size_t> own = m_mapping.columns[column];
    const Type type = schema()[column].type;
    if ((m_mapping.respellsNumbers && isNumeric(type)) || (m_mapping.respellsDates && isTime(type)))
        return Batch::texts(column, scratch);
    return own ? m_part.texts(*own, scratch) : added(column, Type::Text, scratch);
}

const Column &UnitedBatch::values(std::size_t column, Column &scratch) const
{
    const Type type = schema()[column].type;
    const std::optional<std::size_t> own = m_mapping.columns[column];
    if (!own)
        return added(column, type, scratch);
    const Type ownType = m_part.schema()[*own].type;
    if (ownType == type)
        return m_part.values(*own, scratch);
    if (type == Type::Text)
        return m_part.texts(*own, scratch);

    Column ownScratch;
    const Column &cells = m_part.values(*own, ownScratch);
    scratch.reset(type, rows());
    for (std::size_t row = 0; row < rows(); ++row) {
        const bool present = !cells.missing[row];
        if (present && ownType == Type::Integer && type == Type::Real
            && !isHugeInteger(cells.integers[row]))
            scratch.reals[row] = double(cells.integers[row]);
        else if (present && ownType == Type::Date && type == Type::DateTime)
            scratch.integers[row] = cells.integers[row] * microsecondsPerDay;
        else if (present && !m_preview)
            throw UnionContradicted();
        else
            scratch.setMissing(row);
    }
    return scratch;
}

Records UnitedBatch::records(Column &scratch) const
{
    const SpelledSchema layout(schema());
    return packValues(BatchWithSpellings(*this, layout), scratch);
}

std::unique_ptr<Batch> UnitedBatch::unpack(std::shared_ptr<const Schema> united, Records records)
{
    return std::make_unique<UnpackedUnion>(std::move(united), records);
}

} // namespace riffle

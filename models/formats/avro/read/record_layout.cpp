#include "formats/avro/read/record_layout.h"

#include "formats/avro/binary.h"
#include "formats/declared/label_table.h"
#include "formats/declared/unique_names.h"

#include <QJsonArray>

namespace riffle::avro {

namespace {

using As = Decoding::As;

bool isPlain(const DataType &type, std::initializer_list<Kind> kinds)
{
    return type.logical == Logical::None && std::ranges::count(kinds, type.kind) > 0;
}

bool isUnionOf(const DataType &type, std::initializer_list<Kind> kinds)
{
    return std::ranges::all_of(type.branches,
                               [&](const DataType *branch) { return isPlain(*branch, kinds); });
}

std::vector<std::string> labelsOf(const DataType &type)
{
    LabelTable labels;
    for (const auto &label : type.json.value(property::labels).toArray())
        labels.add(label.toString().toStdString());
    if (labels.size() == type.symbols.size())
        return labels.labels();
    if (LabelTable(type.symbols).size() != type.symbols.size())
        throw Malformed{tr("The enum “%1” lists a symbol twice.").arg(toQString(type.name))};
    return type.symbols;
}

/// False unless the schema gives a shape of at most `most` elements.
bool readShape(const DataType &type, double most, Field &field)
{
    const QJsonArray shape = type.json.value(property::shape).toArray();
    double elements = 1;
    for (const auto &extent : shape)
        elements *= extent.toInteger(-1) < 0 ? most + 1 : std::max(1.0, extent.toDouble());
    if (shape.isEmpty() || elements > most)
        return false;
    for (const auto &extent : shape)
        field.shape.push_back(std::size_t(extent.toInteger()));
    field.type = Type::Tensor;
    return true;
}

Kind kindOfElement(Element element)
{
    return element == Element::F64   ? Kind::Double
           : element == Element::F32 ? Kind::Float
                                     : Kind::Long;
}

bool readDenseTensor(const DataType &type, Field &field)
{
    const std::string name = type.json.value(property::element).toString().toStdString();
    const auto found = std::ranges::find(property::elementNames, name);
    const auto element = Element(found - property::elementNames.begin());
    if (found == property::elementNames.end() || !isPlain(*type.items, {kindOfElement(element)})
        || !readShape(type, 8 * MiB, field))
        return false;
    field.element = element;
    return true;
}

bool isSparseTensor(const DataType &type)
{
    const auto isArrayOf = [&](std::size_t member, Kind kind) {
        const DataType &array = *type.members[member].type;
        return array.kind == Kind::Array && isPlain(*array.items, {kind});
    };
    Field field;
    return type.members.size() == 2 && isArrayOf(0, Kind::Long) && isArrayOf(1, Kind::Double)
           && readShape(type, UINT32_MAX, field) && field.shape.size() == 1;
}

/// Fills in what the column holds, and returns how to get it.
As describe(const DataType &type, Field &field)
{
    const auto holds = [&](Type columnType, As as) {
        field.type = columnType;
        return as;
    };
    if (type.logical == Logical::Date || type.logical == Logical::Timestamp)
        return holds(type.logical == Logical::Date ? Type::Date : Type::DateTime, As::Time);
    if (type.logical == Logical::Decimal)
        return holds(type.scale == 0 ? Type::Integer : Type::Real, As::Decimal);
    if (type.logical != Logical::None)
        return As::Spelling;
    switch (type.kind) {
    case Kind::Boolean:
        return holds(Type::Boolean, As::Boolean);
    case Kind::Int:
    case Kind::Long:
        return holds(Type::Integer, As::Long);
    case Kind::Float:
        return holds(Type::Real, As::Float);
    case Kind::Double:
        return holds(Type::Real, As::Double);
    case Kind::String:
        return As::String;
    case Kind::Bytes:
    case Kind::Fixed:
        return As::Utf8;
    case Kind::Enum:
        field.labels = labelsOf(type);
        return holds(Type::Category, As::Enum);
    case Kind::Array:
        return readDenseTensor(type, field) ? As::Tensor : As::Spelling;
    case Kind::Record:
        field.sparse = isSparseTensor(type) && readShape(type, UINT32_MAX, field);
        field.firstIndex = type.json.value(property::firstIndex).toInt(1) != 0;
        return field.sparse ? As::Sparse : As::Spelling;
    case Kind::Union:
        if (isUnionOf(type, {Kind::Null, Kind::Int, Kind::Long}))
            return holds(Type::Integer, As::Number);
        if (isUnionOf(type, {Kind::Null, Kind::Int, Kind::Long, Kind::Float, Kind::Double}))
            return holds(Type::Real, As::Number);
        return As::Spelling;
    default:
        return As::Spelling;
    }
}

QString whyText(As guess)
{
    if (guess == As::Utf8)
        return tr("Column “%1” holds bytes that are not text, so it is read as hexadecimal.");
    if (guess == As::Time)
        return tr("Column “%1” is read as text, to keep times that are finer than a microsecond "
                  "or outside the years 0 to 9999.");
    return tr("Column “%1” is read as text, since its numbers have more digits than a number "
              "column keeps.");
}

} // namespace

RecordLayout::RecordLayout(const DataType &root, Evidence evidence)
    : m_evidence(std::move(evidence))
{
    if (root.kind == Kind::Record)
        m_decodings = layOutMembers(root, {});
    else
        m_decodings.push_back(layOut(root, QStringLiteral("value"), {}));
    if (m_schema.fields.empty())
        throw Malformed{tr("The schema has no fields.")};
    m_schema.title = root.json.value(property::title).toString();
    m_schema.named = root.json.value(property::named).toBool(true);
    makeNamesUnique(m_schema);
}

std::size_t RecordLayout::cellsPerRow() const
{
    std::size_t cells = 0;
    for (const Field &field : m_schema.fields)
        cells += field.sparse ? 1 : 1 + field.bytesPerCell() / 16;
    return cells;
}

std::vector<Decoding> RecordLayout::layOutMembers(const DataType &record, const QString &prefix)
{
    if (m_enclosing.size() > deepestNesting)
        throw Malformed{tr("Records nest more than %1 levels deep.").arg(deepestNesting)};
    std::vector<Decoding> members;
    members.reserve(record.members.size());
    m_enclosing.push_back(&record);
    for (const Member &member : record.members) {
        const QString name = member.json.value(property::name).toString(toQString(member.name));
        members.push_back(layOut(*member.type, prefix + name, member.json));
    }
    m_enclosing.pop_back();
    return members;
}

Decoding RecordLayout::layOut(const DataType &type, const QString &name,
                              const QJsonObject &properties)
{
    constexpr std::size_t mostValues = 250'000;
    if (++m_values > mostValues)
        throw Malformed{
            tr("The schema has more fields than the limit of %1.").arg(grouped(mostValues))};

    Decoding decoding{.column = m_schema.size(), .type = &type};
    for (std::uint8_t branch = 0; type.branches.size() == 2 && branch < 2; ++branch) {
        if (type.branches[branch]->kind == Kind::Null) {
            decoding.nullBranch = branch;
            decoding.type = type.branches[1 - branch];
        }
    }
    const DataType &value = *decoding.type;
    if (value.kind == Kind::Record && !isSparseTensor(value)
        && std::ranges::count(m_enclosing, &value) == 0) {
        decoding.as = As::Record;
        decoding.members = layOutMembers(value, name + u'.');
    } else {
        addColumn(decoding, {name}, properties);
    }
    decoding.endColumn = m_schema.size();
    return decoding;
}

void RecordLayout::addColumn(Decoding &decoding, Field field, const QJsonObject &properties)
{
    decoding.as = describe(*decoding.type, field);
    const bool isGuess = decoding.as >= As::Time && decoding.as <= As::Number;
    m_guesses |= isGuess;
    if (isGuess && decoding.column < m_evidence.size() && m_evidence[decoding.column]) {
        m_notes << Note{whyText(decoding.as).arg(field.name)};
        decoding.as = As::Spelling;
        // This also tells a schema with hexadecimal bytes from one with their text.
        field = {.name = field.name, .freeText = true};
    }

    const QString declared = properties.value(property::type).toString();
    const QString role = properties.value(property::role).toString();
    if (decoding.as == As::String) {
        field.freeText = declared == u"text";
        field.type = declared == u"category" ? Type::Category : Type::Text;
    }
    if (role == u"label")
        m_schema.label = decoding.column;
    else if (role == u"weight" && isNumeric(field.type))
        m_schema.weight = decoding.column;
    m_schema.fields.push_back(std::move(field));
}

} // namespace riffle::avro

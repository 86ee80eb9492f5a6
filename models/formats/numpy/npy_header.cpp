#include "formats/numpy/npy_header.h"

#include "formats/numpy/python_literal.h"

#include <QMap>
#include <QtEndian>

namespace riffle {

namespace {

constexpr char ownOrder = std::endian::native == std::endian::little ? '<' : '>';

const QMap<QString, std::int64_t> &tickLengths()
{
    static const QMap<QString, std::int64_t> nanoseconds{{"[D]", nanosecondsPerDay},
                                                         {"[h]", 3'600'000'000'000},
                                                         {"[m]", 60'000'000'000},
                                                         {"[s]", 1'000'000'000},
                                                         {"[ms]", 1'000'000},
                                                         {"[us]", 1000},
                                                         {"[ns]", 1}};
    return nanoseconds;
}

std::optional<Slot> slotOfKind(char kind, std::size_t size, const QString &unit)
{
    const auto typed = [](Type type, Element element = Element::F64) {
        return Field{.name = {}, .type = type, .element = element};
    };
    if (const auto element = integerElement(kind == 'i', size);
        element && (kind == 'i' || kind == 'u'))
        return numberSlot(*element);
    if (kind == 'f' && (size == 4 || size == 8))
        return numberSlot(size == 4 ? Element::F32 : Element::F64);
    if (kind == 'f' && size == 2)
        return Slot{.field = typed(Type::Real, Element::F32), .coding = Coding::Half};
    if (kind == 'b' && size == 1)
        return Slot{.field = typed(Type::Boolean, Element::U8)};
    if ((kind == 'S' || kind == 'U') && size > 0) {
        return Slot{.field = typed(Type::Text),
                    .coding = kind == 'S' ? Coding::Chars : Coding::WideChars,
                    .characters = size};
    }
    if (const std::int64_t tick = tickLengths().value(unit); kind == 'M' && size == 8 && tick > 0) {
        return Slot{.field = typed(tick == nanosecondsPerDay ? Type::Date : Type::DateTime),
                    .coding = Coding::Time,
                    .nanosecondsPerTick = tick};
    }
    return std::nullopt;
}

std::string kindAndSize(const Slot &slot)
{
    if (slot.coding == Coding::Time)
        return "M8" + tickLengths().key(slot.nanosecondsPerTick).toStdString();
    if (slot.coding != Coding::Number)
        return (slot.coding == Coding::Chars ? "S" : "U") + std::to_string(slot.characters);
    if (slot.field.type == Type::Boolean)
        return "b1";
    return withElement(slot.field.element, []<typename T>(T) {
        const char kind = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
        return kind + std::to_string(sizeof(T));
    });
}

std::string pythonTuple(std::span<const std::size_t> numbers)
{
    std::string text = "(";
    for (const std::size_t number : numbers)
        text += (text.size() > 1 ? ", " : "") + std::to_string(number);
    return text + (numbers.size() == 1 ? ",)" : ")");
}

} // namespace

std::optional<Slot> slotOfDtype(const QString &dtype)
{
    if (dtype.size() < 3 || !QStringView(u"<>|=").contains(dtype[0]))
        return std::nullopt;
    const QString size = dtype.mid(2).section(u'[', 0, 0);
    std::optional<Slot> slot =
        slotOfKind(dtype[1].toLatin1(), size.toUInt(), dtype.mid(2 + size.size()));
    if (slot)
        slot->swapped = dtype[0] == QLatin1Char(ownOrder == '<' ? '>' : '<') && slot->size() > 1;
    return slot;
}

std::string dtypeOf(const Slot &slot)
{
    const bool bytewise =
        slot.coding == Coding::Chars
        || (slot.coding == Coding::Number && elementSize(slot.field.element) == 1);
    return std::string{'\'', bytewise ? '|' : ownOrder} + kindAndSize(slot) + '\'';
}

std::string dtypeOf(const RowLayout &layout)
{
    std::string text = "[";
    for (const Slot &slot : layout.cells) {
        text += '(' + pythonString(slot.field.name) + ", " + dtypeOf(slot);
        if (slot.field.type == Type::Tensor)
            text += ", " + pythonTuple(slot.field.shape);
        text += "), ";
    }
    return text + ']';
}

std::string npyHeader(const std::string &dtype, std::span<const std::size_t> shape,
                      std::size_t size)
{
    constexpr std::size_t alignment = 64;
    const std::string dictionary =
        "{'descr': " + dtype + ", 'fortran_order': False, 'shape': " + pythonTuple(shape) + ", }";
    const bool isLong = dictionary.size() + 2 * alignment > UINT16_MAX;
    std::string header = std::string(npyMagic) + char(isLong ? 2 : 1) + '\0';
    const std::size_t lengthAt = header.size();
    const std::size_t start = lengthAt + (isLong ? 4 : 2);

    header.resize(start);
    header += dictionary;
    header.resize(std::max(size, (header.size() / alignment + 1) * alignment), ' ');
    header.back() = '\n';
    if (isLong)
        qToLittleEndian(quint32(header.size() - start), header.data() + lengthAt);
    else
        qToLittleEndian(quint16(header.size() - start), header.data() + lengthAt);
    return header;
}

} // namespace riffle

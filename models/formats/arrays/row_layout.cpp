#include "formats/arrays/row_layout.h"

#include "core/error.h"
#include "core/wording.h"

#include <utility>

namespace riffle {

std::size_t Slot::size() const
{
    const std::size_t count = field.type == Type::Tensor ? field.elementsPerCell() : 1;
    switch (coding) {
    case Coding::Number:
    case Coding::Code:
        return count * elementSize(field.element);
    case Coding::Half:
        return count * sizeof(std::uint16_t);
    case Coding::Time:
        return sizeof(std::int64_t);
    case Coding::Chars:
        return characters;
    case Coding::WideChars:
        return characters * sizeof(char32_t);
    case Coding::Pointer:
        break;
    }
    return sizeof(const char *);
}

Slot numberSlot(Element element, bool swapped)
{
    return {.field = {.name = {},
                      .type = isReal(element) ? Type::Real : Type::Integer,
                      .element = element},
            .swapped = swapped && elementSize(element) > 1};
}

std::optional<Slot> tensorSlot(Slot item, std::vector<std::size_t> shape)
{
    if (item.coding != Coding::Number && item.coding != Coding::Half)
        return std::nullopt;
    shape.insert(shape.end(), item.field.shape.begin(), item.field.shape.end());
    item.field.type = Type::Tensor;
    item.field.shape = std::move(shape);
    return item;
}

std::optional<Element> integerElement(bool isSigned, std::size_t bytes)
{
    using enum Element;
    for (const Element element :
         isSigned ? std::array{I8, I16, I32, I64} : std::array{U8, U16, U32, U64}) {
        if (elementSize(element) == bytes)
            return element;
    }
    return std::nullopt;
}

bool holdsRange(Element element, std::int64_t lowest, std::int64_t highest)
{
    return withElement(element, [=]<typename T>(T) {
        if constexpr (std::is_integral_v<T>)
            return std::in_range<T>(lowest) && std::in_range<T>(highest);
        else
            return false;
    });
}

Element narrowestInteger(std::int64_t lowest, std::int64_t highest)
{
    using enum Element;
    for (const Element element : {U8, I8, U16, I16, U32, I32}) {
        if (holdsRange(element, lowest, highest))
            return element;
    }
    return I64;
}

void RowLayout::append(Slot slot)
{
    slot.offset = rowBytes;
    rowBytes += slot.size();
    cells.push_back(std::move(slot));
}

std::size_t blockBytes(std::span<const std::size_t> shape, std::size_t itemBytes,
                       const QString &file)
{
    std::size_t bytes = itemBytes;
    bool overflow = false;
    for (const std::size_t length : shape)
        overflow |= __builtin_mul_overflow(bytes, length, &bytes);
    if (overflow || bytes > largestRow) {
        throw Error({.file = file},
                    tr("Its header says that one row takes more than the limit of 64 MiB."),
                    tr("The file may be damaged. If it is not, save it with smaller rows."));
    }
    if (bytes == 0)
        throw Error({.file = file}, tr("Its rows hold no values: one of its dimensions is 0."));
    return bytes;
}

RowLayout layoutOfArray(const Slot &item, const std::vector<std::size_t> &cellShape,
                        const QString &file)
{
    const std::size_t count = blockBytes(cellShape, item.size(), file) / item.size();
    RowLayout layout;
    if (cellShape.size() <= 1 && count <= widestMatrix) {
        layout.named = false;
        Slot slot = item;
        slot.field.name.clear();
        for (std::size_t i = 0; i < count; ++i)
            layout.append(slot);
        return layout;
    }
    std::optional<Slot> tensor = tensorSlot(item, cellShape);
    if (!tensor) {
        throw Error(
            {.file = file}, tr("Text and times cannot be read from an array of this shape."),
            tr("Save it with two dimensions and at most %1 columns.").arg(grouped(widestMatrix)));
    }
    tensor->field.name = QString::fromLatin1(cellShape.size() > 1 ? "pixels" : "values");
    layout.append(*std::move(tensor));
    return layout;
}

} // namespace riffle

#include "core/column.h"

namespace riffle {

std::size_t Column::missingCount() const
{
    // Flags are 0 or 1, so one multiplication adds up eight of them.
    constexpr std::uint64_t everyByte = 0x0101010101010101;
    std::size_t count = 0;
    std::size_t row = 0;
    for (; row + 8 <= size(); row += 8) {
        std::uint64_t flags = 0;
        std::memcpy(&flags, missing.data() + row, sizeof flags);
        count += (flags * everyByte) >> 56;
    }
    for (; row < size(); ++row)
        count += missing[row];
    return count;
}

void Column::reset(Type newType, std::size_t rows)
{
    type = newType;
    const bool integral = type != Type::Real && type != Type::Tensor && !isTextual(type);
    integers.resize(integral ? rows : 0);
    reals.resize(type == Type::Real ? rows : 0);
    texts.resize(isTextual(type) ? rows : 0);
    elements.clear();
    starts.clear();
    indices.clear();
    missing.assign(rows, 0);
    arena.clear();
}

void Column::resetSparse()
{
    reset(Type::Tensor);
    starts.append(0);
}

void Column::setMissing(std::size_t row)
{
    missing[row] = 1;
    if (type == Type::Real)
        reals[row] = missingReal;
    else if (isTextual(type))
        texts[row] = {};
    else if (type != Type::Tensor)
        integers[row] = 0;
}

void Column::appendMissing()
{
    if (type == Type::Real)
        reals.extend(1);
    else if (isTextual(type))
        texts.extend(1);
    else if (isSparse())
        starts.append(indices.size());
    else if (type != Type::Tensor)
        integers.extend(1);
    missing.extend(1);
    setMissing(size() - 1);
}

void Column::append(const Column &other, std::size_t first, std::size_t count)
{
    if (count == 0)
        return;
    if (type == Type::Real) {
        reals.append({other.reals.data() + first, count});
    } else if (isTextual(type)) {
        for (std::size_t row = first; row < first + count; ++row)
            texts.append(arena.copy(other.texts[row]));
    } else if (other.isSparse()) {
        if (starts.empty())
            starts.append(0);
        const std::size_t begin = other.starts[first];
        const std::size_t stored = other.starts[first + count] - begin;
        for (std::size_t row = first; row < first + count; ++row)
            starts.append(indices.size() + other.starts[row + 1] - begin);
        indices.append({other.indices.data() + begin, stored});
        reals.append({other.reals.data() + begin, stored});
    } else if (type == Type::Tensor) {
        const std::size_t cell = other.elements.size() / other.size();
        elements.append({other.elements.data() + first * cell, count * cell});
    } else {
        integers.append({other.integers.data() + first, count});
    }
    missing.append({other.missing.data() + first, count});
}

} // namespace riffle

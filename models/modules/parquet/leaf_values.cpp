#include "modules/parquet/leaf_values.h"

#include "core/resources.h"

namespace riffle::pq {

static_assert(std::endian::native == std::endian::little);

namespace {

template<typename T>
std::string_view bytesIn(std::span<T> values)
{
    return {reinterpret_cast<const char *>(values.data()), values.size_bytes()};
}

/// `out` has room for one more than are present.
template<typename Cell, typename Value>
void copyPresent(const Cell *cells, std::span<const std::uint8_t> missing, Value *out)
{
    for (const std::uint8_t isMissing : missing) {
        *out = Value(*cells++);
        out += !isMissing;
    }
}

} // namespace

void BatchLeaves::take(const Batch &batch, const parquet::SchemaDescriptor &file, Column &scratch)
{
    m_leaves.clear();
    std::ranges::for_each(m_blocks, &Bytes::clear);
    m_block = m_bytes = 0;
    for (std::size_t index = 0; index < batch.schema().size(); ++index) {
        const Field &field = batch.schema()[index];
        const Column &column = batch.values(index, scratch);
        const parquet::Type::type physical = file.Column(int(m_leaves.size()))->physical_type();
        if (field.sparse)
            addSparseTensors(column);
        else if (field.type == Type::Tensor)
            addDenseTensors(column, field);
        else if (isTextual(field.type))
            addTexts(column);
        else
            addScalars(column, physical);
    }
}

/// With room for one more value after them.
template<typename T>
std::span<T> BatchLeaves::allot(std::size_t count)
{
    constexpr std::size_t fewestInBlock = 64 * KiB;
    const std::size_t size = (count * sizeof(T) + 7) / 8 * 8;
    m_bytes += size;
    for (; m_block < m_blocks.size(); ++m_block) {
        const Bytes &block = m_blocks[m_block];
        if (block.empty() || block.size() + size <= block.capacity())
            break;
    }
    if (m_block == m_blocks.size())
        m_blocks.emplace_back().reserve(std::max(size, fewestInBlock));
    return {reinterpret_cast<T *>(m_blocks[m_block].extend(size)), count};
}

LeafValues &BatchLeaves::addLeaf(const Column &column)
{
    const std::size_t missing = column.missingCount();
    LeafValues &leaf = m_leaves.emplace_back(LeafValues{column.size(), column.size() - missing});
    if (missing > 0) {
        const std::span<std::uint8_t> flags = allot<std::uint8_t>(column.size());
        std::ranges::copy(column.missing, flags.begin());
        leaf.missing = bytesIn(flags);
    }
    return leaf;
}

void BatchLeaves::addScalars(const Column &column, parquet::Type::type physical)
{
    LeafValues &leaf = addLeaf(column);
    withPhysical(physical, [&]<typename Stored>(Stored) {
        using Value = typename Stored::c_type;
        if constexpr (std::is_arithmetic_v<Value>) {
            const std::span<Value> values = allot<Value>(leaf.count);
            const auto copy = [&](const auto &cells) {
                if (leaf.missing.empty())
                    std::copy_n(cells.data(), cells.size(), values.data());
                else
                    copyPresent(cells.data(), column.missing, values.data());
            };
            if constexpr (std::is_integral_v<Value>)
                copy(column.integers);
            else
                copy(column.reals);
            leaf.bytes = bytesIn(values);
        }
    });
}

void BatchLeaves::addTexts(const Column &column)
{
    LeafValues &leaf = addLeaf(column);
    std::size_t size = leaf.count * sizeof(std::uint32_t);
    for (std::size_t row = 0; row < column.size(); ++row)
        size += column.missing[row] ? 0 : column.texts[row].size();
    const std::span<char> bytes = allot<char>(size);
    char *next = bytes.data();
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (column.missing[row])
            continue;
        const auto length = std::uint32_t(column.texts[row].size());
        std::memcpy(next, &length, sizeof length);
        next = std::copy_n(column.texts[row].data(), length, next + sizeof length);
    }
    leaf.bytes = bytesIn(bytes);
}

void BatchLeaves::addDenseTensors(const Column &column, const Field &field)
{
    LeafValues &leaf = addLeaf(column);
    const std::size_t width = field.elementsPerCell();
    leaf.count *= width;
    const std::span<std::uint32_t> lengths = allot<std::uint32_t>(column.size());
    std::ranges::transform(column.missing, lengths.begin(),
                           [&](bool missing) { return missing ? 0 : std::uint32_t(width); });
    leaf.lengths = lengths;
    withElement(field.element, [&]<typename Number>(Number) {
        // Parquet has no integers of less than 32 bits.
        using Value = std::conditional_t<sizeof(Number) < 4, std::int32_t, Number>;
        const std::span<Value> values = allot<Value>(leaf.count);
        const auto *elements = reinterpret_cast<const Number *>(column.elements.data());
        Value *next = values.data();
        for (std::size_t row = 0; row < column.size(); ++row)
            next = std::copy_n(elements + row * width, lengths[row], next);
        leaf.bytes = bytesIn(values);
    });
}

void BatchLeaves::addSparseTensors(const Column &column)
{
    const auto addList = [&]<typename Value>(const Buffer<Value> &stored) {
        LeafValues &leaf = addLeaf(column);
        const std::span<std::uint32_t> lengths = allot<std::uint32_t>(column.size());
        const std::span<Value> values = allot<Value>(stored.size());
        leaf.count = 0;
        for (std::size_t row = 0; row < column.size(); ++row) {
            lengths[row] = column.missing[row]
                               ? 0
                               : std::uint32_t(column.starts[row + 1] - column.starts[row]);
            std::copy_n(stored.data() + column.starts[row], lengths[row],
                        values.data() + leaf.count);
            leaf.count += lengths[row];
        }
        leaf.lengths = lengths;
        leaf.bytes = bytesIn(values.first(leaf.count));
    };
    addList(column.indices);
    addList(column.reals);
}

} // namespace riffle::pq

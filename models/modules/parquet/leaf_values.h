#pragma once

#include "core/batch.h"

#include <parquet/schema.h>

namespace riffle::pq {

/// One batch's share of a leaf, which is a column of the file: a sparse tensor has two, and every
/// other field one.
struct LeafValues
{
    std::size_t rows = 0;
    std::size_t count = 0; ///< Of values.
    /// In Parquet's plain encoding, but for a boolean, which takes a byte. Missing cells have none.
    std::string_view bytes{};
    std::string_view missing{};               ///< A flag for each row; empty where none is set.
    std::span<const std::uint32_t> lengths{}; ///< Of each row's list, if the leaf is in one.
};

/// A batch, kept as the file will hold it.
class BatchLeaves
{
public:
    /// Replaces what it held, and uses that memory again.
    void take(const Batch &batch, const parquet::SchemaDescriptor &file, Column &scratch);

    const LeafValues &operator[](std::size_t leaf) const { return m_leaves[leaf]; }
    std::size_t rows() const { return m_leaves.front().rows; }
    std::size_t bytes() const { return m_bytes; }

private:
    LeafValues &addLeaf(const Column &column);
    void addScalars(const Column &column, parquet::Type::type physical);
    void addTexts(const Column &column);
    void addDenseTensors(const Column &column, const Field &field);
    void addSparseTensors(const Column &column);
    template<typename T>
    std::span<T> allot(std::size_t count);

    std::vector<LeafValues> m_leaves;
    std::vector<Bytes> m_blocks;
    std::size_t m_block = 0; ///< The first that may have room.
    std::size_t m_bytes = 0;
};

/// Calls `action` with the Arrow tag of a physical type that Riffle writes.
template<typename Action>
auto withPhysical(parquet::Type::type physical, Action action)
{
    switch (physical) {
    case parquet::Type::BOOLEAN:
        return action(parquet::BooleanType());
    case parquet::Type::INT32:
        return action(parquet::Int32Type());
    case parquet::Type::INT64:
        return action(parquet::Int64Type());
    case parquet::Type::FLOAT:
        return action(parquet::FloatType());
    case parquet::Type::DOUBLE:
        return action(parquet::DoubleType());
    default:
        return action(parquet::ByteArrayType());
    }
}

/// The values as Arrow's types. Text is described in `store`.
template<typename Value>
std::span<const Value> valuesOf(const LeafValues &leaf, Buffer<Value> &store)
{
    if constexpr (std::is_same_v<Value, parquet::ByteArray>) {
        store.resize(leaf.count);
        const auto *next = reinterpret_cast<const std::uint8_t *>(leaf.bytes.data());
        for (parquet::ByteArray &text : store) {
            std::memcpy(&text.len, next, sizeof text.len);
            text.ptr = next + sizeof text.len;
            next = text.ptr + text.len;
        }
        return store;
    } else {
        return {reinterpret_cast<const Value *>(leaf.bytes.data()), leaf.count};
    }
}

} // namespace riffle::pq

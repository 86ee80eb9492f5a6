#include "core/packed_rows.h"

// A record has a fixed part, with a missing flag and a slot for each column, and then the bytes of
// its text and sparse cells, whose slots hold the offset and the length of those bytes.

namespace riffle {

namespace {

struct CellPlace
{
    std::uint32_t offset;
    std::uint32_t size;
};

constexpr std::size_t sparseElementSize = sizeof(std::uint32_t) + sizeof(double);

bool variesInSize(const Field &field)
{
    return isTextual(field.type) || field.sparse;
}

std::size_t slotSize(const Field &field)
{
    return field.type == Type::Tensor && !field.sparse ? field.bytesPerCell()
                                                       : sizeof(std::int64_t);
}

std::size_t cellSize(const Column &values, std::size_t row)
{
    return values.isSparse() ? (values.starts[row + 1] - values.starts[row]) * sparseElementSize
                             : values.texts[row].size();
}

void packSparseCell(const Column &values, std::size_t row, char *out)
{
    for (std::size_t i = values.starts[row]; i < values.starts[row + 1]; ++i) {
        std::memcpy(out, &values.indices[i], sizeof(std::uint32_t));
        std::memcpy(out + sizeof(std::uint32_t), &values.reals[i], sizeof(double));
        out += sparseElementSize;
    }
}

void unpackSparseCell(std::string_view cell, Column &values)
{
    for (; !cell.empty(); cell.remove_prefix(sparseElementSize)) {
        std::memcpy(values.indices.extend(1), cell.data(), sizeof(std::uint32_t));
        std::memcpy(values.reals.extend(1), cell.data() + sizeof(std::uint32_t), sizeof(double));
    }
    values.starts.append(values.indices.size());
}

/// Where each column starts in a record, and last the size of the fixed part.
std::vector<std::size_t> slotOffsets(const Schema &schema)
{
    std::vector<std::size_t> offsets{0};
    for (const Field &field : schema.fields)
        offsets.push_back(offsets.back() + 1 + slotSize(field));
    return offsets;
}

template<typename AnyColumn>
auto *fixedCells(AnyColumn &column)
{
    using Pointer = decltype(column.elements.data());
    if (column.type == Type::Tensor)
        return column.elements.data();
    return column.type == Type::Real ? reinterpret_cast<Pointer>(column.reals.data())
                                     : reinterpret_cast<Pointer>(column.integers.data());
}

void copySlot(char *to, const char *from, std::size_t size)
{
    if (size == sizeof(std::int64_t)) // A constant size compiles to one move.
        std::memcpy(to, from, sizeof(std::int64_t));
    else
        std::memcpy(to, from, size);
}

class PackedBatch final : public Batch
{
public:
    PackedBatch(std::shared_ptr<const Schema> schema, Records records)
        : Batch(std::move(schema), records.size())
        , m_records(records)
        , m_offsets(slotOffsets(Batch::schema()))
    {
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const Field &field = schema()[column];
        const std::size_t size = slotSize(field);
        scratch.reset(field.type, rows());
        if (field.sparse)
            scratch.starts.append(0);
        else if (field.type == Type::Tensor)
            scratch.elements.resize(rows() * size);
        char *cells = fixedCells(scratch);
        for (std::size_t row = 0; row < rows(); ++row) {
            const char *slot = m_records[row].data() + m_offsets[column];
            scratch.missing[row] = std::uint8_t(*slot++);
            if (variesInSize(field)) {
                CellPlace place{};
                std::memcpy(&place, slot, sizeof place);
                const std::string_view cell(m_records[row].data() + place.offset, place.size);
                if (field.sparse)
                    unpackSparseCell(cell, scratch);
                else
                    scratch.texts[row] = cell;
            } else {
                copySlot(cells + row * size, slot, size);
            }
        }
        return scratch;
    }

    Records records(Column &) const override { return m_records; }

private:
    Records m_records;
    std::vector<std::size_t> m_offsets;
};

} // namespace

Records packValues(const Batch &batch, Column &scratch)
{
    const Schema &schema = batch.schema();
    const std::vector<std::size_t> offsets = slotOffsets(schema);
    Column cells;

    std::vector<std::size_t> sizes(batch.rows(), offsets.back());
    for (std::size_t column = 0; column < schema.size(); ++column) {
        if (!variesInSize(schema[column]))
            continue;
        const Column &values = batch.values(column, cells);
        for (std::size_t row = 0; row < batch.rows(); ++row)
            sizes[row] += cellSize(values, row);
    }

    scratch.reset(Type::Text, batch.rows());
    std::vector<char *> starts(batch.rows());
    for (std::size_t row = 0; row < batch.rows(); ++row) {
        starts[row] = scratch.arena.room(sizes[row]);
        scratch.texts[row] = scratch.arena.keep(sizes[row]);
        sizes[row] = offsets.back();
    }

    for (std::size_t column = 0; column < schema.size(); ++column) {
        const Column &values = batch.values(column, cells);
        const std::size_t size = slotSize(schema[column]);
        const char *fixed = fixedCells(values);
        for (std::size_t row = 0; row < batch.rows(); ++row) {
            char *slot = starts[row] + offsets[column];
            *slot++ = char(values.missing[row]);
            if (variesInSize(schema[column])) {
                const CellPlace place{std::uint32_t(sizes[row]),
                                      std::uint32_t(cellSize(values, row))};
                std::memcpy(slot, &place, sizeof place);
                if (values.isSparse())
                    packSparseCell(values, row, starts[row] + place.offset);
                else
                    std::copy_n(values.texts[row].data(), place.size, starts[row] + place.offset);
                sizes[row] += place.size;
            } else {
                copySlot(slot, fixed + row * size, size);
            }
        }
    }
    return scratch.texts;
}

std::unique_ptr<Batch> unpackValues(std::shared_ptr<const Schema> schema, Records records)
{
    return std::make_unique<PackedBatch>(std::move(schema), records);
}

} // namespace riffle

#include "formats/avro/write/record_encoder.h"

#include "formats/avro/binary.h"

namespace riffle::avro {

namespace {

/// One field's plan and cells, close together for the loop over rows.
struct Lane
{
    FieldPlan::As as;
    const std::uint8_t *missing; ///< Null unless the field is a union.
    const std::int64_t *integers;
    const double *reals;
    const Column *cells;
    const FieldPlan *plan;
};

template<typename PutItem>
char *putArray(std::size_t count, char *out, PutItem putItem)
{
    if (count > 0)
        out = putLong(std::int64_t(count), out);
    for (std::size_t item = 0; item < count; ++item)
        out = putItem(item, out);
    return putLong(0, out);
}

char *putTensor(const Field &field, const char *cell, char *out)
{
    return withElement(field.element, [&](auto element) {
        return putArray(field.elementsPerCell(), out, [&](std::size_t item, char *at) {
            std::memcpy(&element, cell + item * sizeof element, sizeof element);
            if constexpr (std::is_floating_point_v<decltype(element)>) {
                return putRaw(element, at);
            } else {
                if (!std::in_range<std::int64_t>(element)) {
                    throw Error({.column = field.name},
                                tr("%1 is larger than any integer of Avro.").arg(quint64(+element)),
                                tr("Write HDF5 or NumPy instead."));
                }
                return putLong(std::int64_t(+element), at);
            }
        });
    });
}

char *putSparse(const Column &cells, std::size_t row, char *out)
{
    const std::size_t first = cells.starts[row];
    const std::size_t count = cells.starts[row + 1] - first;
    out = putArray(count, out, [&](std::size_t item, char *at) {
        return putLong(cells.indices[first + item], at);
    });
    return putArray(count, out, [&](std::size_t item, char *at) {
        return putRaw(cells.reals[first + item], at);
    });
}

char *putUncommon(const Lane &lane, const Schema &schema, std::size_t row, char *out)
{
    using As = FieldPlan::As;
    const Field &field = schema[lane.plan->column];
    switch (lane.as) {
    case As::String:
        return putBytes(lane.cells->texts[row], out);
    case As::Enum: {
        const std::uint32_t symbol = lane.plan->labels.find(lane.cells->texts[row]);
        if (symbol == LabelTable::absent)
            throw Unplanned();
        return putLong(symbol, out);
    }
    case As::Boolean:
        return putRaw(char(lane.integers[row]), out);
    case As::BooleanAsEnum:
        return putLong(lane.integers[row], out);
    case As::LongAsDouble:
        return putRaw(double(lane.integers[row]), out);
    case As::Sparse:
        return putSparse(*lane.cells, row, out);
    default:
        return putTensor(field, lane.cells->elements.data() + row * field.bytesPerCell(), out);
    }
}

std::size_t mostBytes(const WholeBatch &batch)
{
    std::size_t bytes = batch.textBytes();
    for (const Column *cells : batch.columns) {
        bytes += batch.rows * (cells->type == Type::Tensor ? 3 : 1) * (longestLong + 1);
        bytes += 2 * cells->elements.size() + cells->indices.size() * 2 * longestLong;
    }
    return bytes;
}

} // namespace

void encodeRecords(const RecordPlan &plan, const WholeBatch &batch, Bytes &out)
{
    std::vector<Lane> lanes;
    lanes.reserve(plan.fields.size());
    for (const FieldPlan &field : plan.fields) {
        const Column &cells = batch[field.column];
        if (!field.nullable && cells.missingCount() > 0)
            throw Unplanned();
        lanes.push_back({field.as, field.nullable ? cells.missing.data() : nullptr,
                         cells.integers.data(), cells.reals.data(), &cells, &field});
    }

    char *at = out.extend(mostBytes(batch));
    for (std::size_t row = 0, rows = batch.rows; row < rows; ++row) {
        for (const Lane &lane : lanes) {
            if (lane.missing) {
                const bool missing = lane.missing[row];
                at = putLong(!missing, at);
                if (missing)
                    continue;
            }
            if (lane.as == FieldPlan::As::Long)
                at = putLong(lane.integers[row], at);
            else if (lane.as == FieldPlan::As::Double)
                at = putRaw(lane.reals[row], at);
            else
                at = putUncommon(lane, *plan.schema, row, at);
        }
    }
    out.resize(std::size_t(at - out.data()));
}

} // namespace riffle::avro

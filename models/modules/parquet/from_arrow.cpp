#include "modules/parquet/from_arrow.h"

#include "core/wording.h"
#include "formats/values/numbers.h"
#include "modules/parquet/arrow_types.h"
#include "modules/parquet/spelled_cells.h"

#include <arrow/util/float16.h>

namespace riffle::pq {

namespace {

template<typename From, typename To>
void copyNumbers(const arrow::Array &array, To *out)
{
    std::copy_n(array.data()->GetValues<From>(1), array.length(), out);
}

void readTimes(const arrow::Array &array, Column &out)
{
    copyNumbers<std::int64_t>(array, out.integers.data());
    const auto unit = static_cast<const arrow::TimestampType &>(*array.type()).unit();
    if (unit == arrow::TimeUnit::MICRO)
        return;
    for (std::size_t row = 0; row < out.size(); ++row) {
        std::int64_t &time = out.integers[row];
        if (unit != arrow::TimeUnit::NANO)
            time = std::int64_t(std::uint64_t(time)
                                * (unit == arrow::TimeUnit::MILLI ? 1000 : 1'000'000));
        else if (time % 1000 == 0 || array.IsNull(std::int64_t(row)))
            time /= 1000;
        else
            throw Unfit{tr("a time that is finer than a microsecond")};
    }
}

void readIntegers(const arrow::Array &array, Column &out)
{
    switch (array.type_id()) {
    case arrow::Type::BOOL:
        for (std::size_t row = 0; row < out.size(); ++row)
            out.integers[row] =
                static_cast<const arrow::BooleanArray &>(array).Value(std::int64_t(row));
        return;
    case arrow::Type::TIMESTAMP:
        return readTimes(array, out);
    case arrow::Type::DATE32:
        return copyNumbers<std::int32_t>(array, out.integers.data());
    default:
        withElement(*elementOf(*array.type()), [&]<typename Number>(Number) {
            copyNumbers<Number>(array, out.integers.data());
        });
    }
}

void readReals(const arrow::Array &array, Column &out)
{
    if (const std::optional<Element> element = elementOf(*array.type())) {
        withElement(*element,
                    [&]<typename Number>(Number) { copyNumbers<Number>(array, out.reals.data()); });
    } else if (array.type_id() == arrow::Type::HALF_FLOAT) {
        for (std::size_t row = 0; row < out.size(); ++row)
            out.reals[row] =
                arrow::util::Float16::FromBits(array.data()->GetValues<std::uint16_t>(1)[row])
                    .ToDouble();
    } else {
        Column decimals;
        spellCells(array, Type::Text, decimals);
        for (std::size_t row = 0; row < out.size(); ++row)
            out.reals[row] = parseNumber(decimals.texts[row]).real;
    }
    const double *reals = out.reals.data();
    std::transform(reals, reals + out.size(), out.missing.data(),
                   [](double real) { return real != real; });
}

/// The items of a list in some row: a stretch of another array.
struct Items
{
    const arrow::Array *array;
    std::int64_t first;
    std::int64_t count;
};

Items itemsAt(const arrow::Array &list, std::int64_t row)
{
    const auto of = [row](const auto &typed) {
        return Items{typed.values().get(), typed.value_offset(row), typed.value_length(row)};
    };
    if (list.type_id() == arrow::Type::LIST)
        return of(static_cast<const arrow::ListArray &>(list));
    if (list.type_id() == arrow::Type::LARGE_LIST)
        return of(static_cast<const arrow::LargeListArray &>(list));
    return of(static_cast<const arrow::FixedSizeListArray &>(list));
}

/// Copies the numbers of a list, or of lists within lists, and advances `out` up to `end`.
template<typename Number>
void copyElements(const Items &items, Number *&out, const Number *end)
{
    if (arrow::is_list(items.array->type_id())) {
        for (std::int64_t item = 0; item < items.count; ++item)
            copyElements(itemsAt(*items.array, items.first + item), out, end);
        return;
    }
    if (items.count > end - out)
        throw Unfit{tr("a list that is longer than the others")};
    std::copy_n(items.array->data()->GetValues<Number>(1) + items.first, items.count, out);
    for (std::int64_t item = 0; items.array->null_count() > 0 && item < items.count; ++item) {
        if (items.array->IsValid(items.first + item))
            continue;
        if (std::is_integral_v<Number>)
            throw Unfit{tr("a list of integers with a null in it")};
        out[item] = std::numeric_limits<Number>::quiet_NaN();
    }
    out += items.count;
}

void readTensors(const arrow::Array &array, const Field &field, Column &out)
{
    out.elements.assign(out.size() * field.bytesPerCell(), 0);
    withElement(field.element, [&]<typename Number>(Number) {
        for (std::size_t row = 0; row < out.size(); ++row) {
            if (array.IsNull(std::int64_t(row)))
                continue;
            Number *next =
                reinterpret_cast<Number *>(out.elements.data()) + row * field.elementsPerCell();
            const Number *end = next + field.elementsPerCell();
            copyElements(itemsAt(array, std::int64_t(row)), next, end);
            if (next != end)
                throw Unfit{tr("a list that is shorter than the others")};
        }
    });
}

void readSparse(const arrow::StructArray &array, const Field &field, Column &out)
{
    out.resetSparse();
    const auto indexLists = array.field(0);
    const auto valueLists = array.field(1);
    for (std::int64_t row = 0; row < array.length(); ++row) {
        if (array.IsNull(row)) {
            out.appendMissing();
            continue;
        }
        const Items indices = itemsAt(*indexLists, row);
        const Items values = itemsAt(*valueLists, row);
        const std::span places(indices.array->data()->GetValues<std::uint32_t>(1) + indices.first,
                               std::size_t(indices.count));
        if (values.count != indices.count
            || std::ranges::adjacent_find(places, std::greater_equal()) != places.end()
            || (!places.empty() && places.back() >= field.elementsPerCell()))
            throw Unfit{tr("sparse indices that are out of order or range")};
        out.indices.append(places);
        out.reals.append(
            {values.array->data()->GetValues<double>(1) + values.first, places.size()});
        out.endSparseRow();
    }
}

std::int64_t elementsIn(const Items &items)
{
    if (arrow::is_integer(items.array->type_id()) && items.array->null_count() > 0)
        return 0;
    if (!arrow::is_list(items.array->type_id()))
        return items.count;
    std::int64_t count = 0;
    for (std::int64_t item = 0; item < items.count; ++item)
        count += elementsIn(itemsAt(*items.array, items.first + item));
    return count;
}

} // namespace

std::int64_t uniformLength(const arrow::Array &lists)
{
    std::optional<std::int64_t> length;
    for (std::int64_t row = 0; row < lists.length(); ++row) {
        if (lists.IsNull(row))
            continue;
        const std::int64_t own = elementsIn(itemsAt(lists, row));
        if (own != length.value_or(own))
            return 0;
        length = own;
    }
    return length.value_or(0);
}

void readCells(const arrow::Array &array, const Field &field, Column &out)
{
    if (isTextual(field.type))
        return spellCells(array, field.type, out);
    if (field.sparse)
        return readSparse(static_cast<const arrow::StructArray &>(array), field, out);
    out.reset(field.type, std::size_t(array.length()));
    if (field.type == Type::Tensor)
        readTensors(array, field, out);
    else if (field.type == Type::Real)
        readReals(array, out);
    else
        readIntegers(array, out);
    const bool anyNull = array.null_count() > 0;
    for (std::size_t row = 0; anyNull && row < out.size(); ++row) {
        if (array.IsNull(std::int64_t(row)))
            out.setMissing(row);
    }
}

} // namespace riffle::pq

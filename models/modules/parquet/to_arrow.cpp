#include "modules/parquet/to_arrow.h"

#include "formats/survey/narrow_numbers.h"
#include "modules/parquet/arrow_types.h"

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_dict.h>
#include <parquet/exception.h>

namespace riffle::pq {

namespace {

using Memory = std::shared_ptr<arrow::Buffer>;
using Data = std::shared_ptr<arrow::ArrayData>;

Memory allocate(std::size_t bytes)
{
    PARQUET_ASSIGN_OR_THROW(
        Memory memory, arrow::AllocateBuffer(std::int64_t(bytes), arrow::system_memory_pool()));
    return memory;
}

template<typename To, typename From>
Memory copyAs(const Buffer<From> &values)
{
    Memory memory = allocate(values.size() * sizeof(To));
    std::copy_n(values.data(), values.size(), memory->mutable_data_as<To>());
    return memory;
}

template<typename IsSet>
Memory bitmap(std::size_t rows, IsSet isSet)
{
    Memory memory = allocate((rows + 7) / 8);
    std::uint8_t *bytes = memory->mutable_data();
    std::fill_n(bytes, memory->size(), 0);
    for (std::size_t row = 0; row < rows; ++row)
        bytes[row / 8] |= std::uint8_t(isSet(row) << row % 8);
    return memory;
}

Data strings(const Column &column, const Memory &valid)
{
    Buffer<std::size_t> offsets;
    offsets.append(0);
    for (const std::string_view text : column.texts)
        offsets.append(offsets.back() + text.size());
    const Memory bytes = allocate(offsets.back());
    for (std::size_t row = 0; row < column.size(); ++row)
        std::copy_n(column.texts[row].data(), column.texts[row].size(),
                    bytes->mutable_data_as<char>() + offsets[row]);
    return arrow::ArrayData::Make(arrow::utf8(), std::int64_t(column.size()),
                                  {valid, copyAs<std::int32_t>(offsets), bytes});
}

/// Starts from the declared labels, so that every batch has the same dictionary.
Data categories(const Column &column, const Field &field)
{
    arrow::StringBuilder declared(arrow::system_memory_pool());
    PARQUET_THROW_NOT_OK(declared.AppendValues(field.labels));
    PARQUET_ASSIGN_OR_THROW(const auto labels, declared.Finish());
    arrow::StringDictionary32Builder codes(arrow::system_memory_pool());
    PARQUET_THROW_NOT_OK(codes.InsertMemoValues(*labels));
    for (std::size_t row = 0; row < column.size(); ++row)
        PARQUET_THROW_NOT_OK(column.missing[row] ? codes.AppendNull()
                                                 : codes.Append(column.texts[row]));
    PARQUET_ASSIGN_OR_THROW(const auto array, codes.Finish());
    return array->data();
}

Data numbers(const std::shared_ptr<arrow::DataType> &type, std::size_t count, Memory values)
{
    return arrow::ArrayData::Make(type, std::int64_t(count), {nullptr, std::move(values)});
}

Data lists(const Data &items, const Buffer<std::size_t> &starts, const Memory &valid)
{
    return arrow::ArrayData::Make(arrow::list(items->type), std::int64_t(starts.size()) - 1,
                                  {valid, copyAs<std::int32_t>(starts)}, {items});
}

/// Plain lists, since Arrow cannot read lists of a fixed size back where some are null.
Data denseTensors(const Column &column, const Field &field, const Memory &valid)
{
    Buffer<std::size_t> starts;
    starts.append(0);
    Bytes elements;
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (!column.missing[row])
            elements.append(
                {column.elements.data() + row * field.bytesPerCell(), field.bytesPerCell()});
        starts.append(elements.size() / elementSize(field.element));
    }
    return lists(numbers(arrowTypeOf(field.element), starts.back(), copyAs<char>(elements)), starts,
                 valid);
}

Data sparseTensors(const Column &column, const Memory &valid)
{
    const std::size_t stored = column.indices.size();
    return arrow::ArrayData::Make(
        sparseType(), std::int64_t(column.size()), {valid},
        {lists(numbers(arrow::uint32(), stored, copyAs<std::uint32_t>(column.indices)),
               column.starts, nullptr),
         lists(numbers(arrow::float64(), stored, copyAs<double>(column.reals)), column.starts,
               nullptr)});
}

} // namespace

std::shared_ptr<arrow::DataType> arrowTypeOf(const Field &field)
{
    if (isNarrow(field))
        return arrowTypeOf(field.element);
    switch (field.type) {
    case Type::Integer:
        return arrow::int64();
    case Type::Real:
        return arrow::float64();
    case Type::Boolean:
        return arrow::boolean();
    case Type::Date:
        return arrow::date32();
    case Type::DateTime:
        return arrow::timestamp(arrow::TimeUnit::MICRO);
    case Type::Category:
        return arrow::dictionary(arrow::int32(), arrow::utf8());
    case Type::Text:
        return arrow::utf8();
    case Type::Tensor:
        break;
    }
    return field.sparse ? sparseType() : arrow::list(arrowTypeOf(field.element));
}

std::shared_ptr<arrow::ArrayData> toArrow(const Column &column, const Field &field)
{
    const Memory valid =
        column.missingCount() == 0
            ? nullptr
            : bitmap(column.size(), [&](std::size_t row) { return !column.missing[row]; });
    const auto plain = [&](Memory values) {
        return arrow::ArrayData::Make(arrowTypeOf(field), std::int64_t(column.size()),
                                      {valid, std::move(values)});
    };
    if (isNarrow(field)) {
        return plain(withElement(field.element, [&]<typename Number>(Number) {
            if constexpr (std::is_integral_v<Number>)
                return copyAs<Number>(column.integers);
            else
                return copyAs<Number>(column.reals);
        }));
    }
    switch (field.type) {
    case Type::Integer:
    case Type::DateTime:
        return plain(copyAs<std::int64_t>(column.integers));
    case Type::Real:
        return plain(copyAs<double>(column.reals));
    case Type::Boolean:
        return plain(
            bitmap(column.size(), [&](std::size_t row) { return column.integers[row] != 0; }));
    case Type::Date:
        return plain(copyAs<std::int32_t>(column.integers));
    case Type::Category:
        return categories(column, field);
    case Type::Text:
        return strings(column, valid);
    case Type::Tensor:
        break;
    }
    return field.sparse ? sparseTensors(column, valid) : denseTensors(column, field, valid);
}

} // namespace riffle::pq

#pragma once

#include "core/schema.h"

#include <arrow/memory_pool.h>
#include <arrow/type.h>
#include <arrow/type_traits.h>

namespace riffle::pq {

inline std::shared_ptr<arrow::DataType> arrowTypeOf(Element element)
{
    return withElement(element, []<typename Number>(Number) {
        return arrow::CTypeTraits<Number>::type_singleton();
    });
}

inline std::optional<Element> elementOf(const arrow::DataType &type)
{
    for (int each = 0; each <= int(Element::F64); ++each) {
        if (arrowTypeOf(Element(each))->id() == type.id())
            return Element(each);
    }
    return std::nullopt;
}

/// A sparse tensor: for each row, the places of its stored elements and their values.
inline std::shared_ptr<arrow::DataType> sparseType()
{
    return arrow::struct_({arrow::field("indices", arrow::list(arrow::uint32())),
                           arrow::field("values", arrow::list(arrow::float64()))});
}

} // namespace riffle::pq

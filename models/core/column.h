#pragma once

#include "core/arena.h"
#include "core/buffer.h"
#include "core/schema.h"

#include <cstdint>
#include <limits>
#include <string_view>

namespace riffle {

/// The cells of one column of one batch. The type says which buffer holds them.
struct Column
{
    static constexpr double missingReal = std::numeric_limits<double>::quiet_NaN();

    Type type = Type::Text;
    /// Integer; Boolean (0 or 1); Date (days since 1970); DateTime (microseconds since 1970).
    /// 0 where missing.
    Buffer<std::int64_t> integers;
    /// Real: NaN where missing, and only there. Sparse tensor: the stored elements.
    Buffer<double> reals;
    /// Category and Text, as UTF-8; empty where missing. Views into the batch or into `arena`.
    Buffer<std::string_view> texts;
    /// Dense tensor: Field::bytesPerCell() for each row.
    Bytes elements;
    /// Sparse tensor: row r has the `indices` and `reals` from starts[r] up to starts[r + 1], with
    /// indices rising. Empty for every other column.
    Buffer<std::size_t> starts;
    Buffer<std::uint32_t> indices;
    /// 1 or 0 for every row.
    Buffer<std::uint8_t> missing;
    Arena arena;

    std::size_t size() const { return missing.size(); }
    std::size_t missingCount() const;
    bool isSparse() const { return !starts.empty(); }

    /// Makes room for `rows` cells of a new type, none missing, for the caller to fill by index.
    /// A tensor's elements are the caller's to size.
    void reset(Type newType, std::size_t rows = 0);
    /// Becomes a sparse tensor with no rows.
    void resetSparse();
    void setMissing(std::size_t row);

    void appendInteger(std::int64_t value)
    {
        integers.append(value);
        missing.append(0);
    }
    void appendReal(double value)
    {
        reals.append(value);
        missing.append(value != value);
    }
    /// Copies the text.
    void appendText(std::string_view text)
    {
        texts.append(arena.copy(text));
        missing.append(0);
    }
    /// Makes a row of the `indices` and `reals` that were appended since the last row.
    void endSparseRow()
    {
        starts.append(indices.size());
        missing.append(0);
    }
    void appendMissing();
    /// Copies `count` cells of a column of the same type, text included.
    void append(const Column &other, std::size_t first, std::size_t count);
};

} // namespace riffle

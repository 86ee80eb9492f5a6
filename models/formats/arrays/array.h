#pragma once

#include "formats/arrays/row_layout.h"
#include "storage/input.h"

#include <functional>

namespace riffle {

/// Puts an array's next rows into `stored.elements`, as its layout describes them. Text that
/// they point to is kept in `stored.arena`.
using RowReader = std::function<void(std::size_t rows, Column &stored)>;

/// Rows of one fixed size, in a file of any format.
struct Array
{
    QString name; ///< For messages.
    std::uint64_t rows = 0;
    RowLayout layout{};
    /// Starts reading at a row. The job must outlive the reader.
    std::function<RowReader(Job &job, std::uint64_t firstRow)> open{};
    /// Starting costs nothing, so workers can read side by side.
    bool randomAccess = false;
    QByteArray fingerprint{};
};

/// The array whose rows fill the input from `start` to its end. An input of another length is an
/// error: at once where the length is known, and else when its end is read.
Array storedArray(const std::shared_ptr<Input> &input, std::uint64_t start, std::uint64_t rows,
                  RowLayout layout);

/// The next `size` bytes of a file's header. A file that ends before them is an error.
QByteArray readHeaderPart(Stream &stream, std::size_t size, const Input &input);

} // namespace riffle

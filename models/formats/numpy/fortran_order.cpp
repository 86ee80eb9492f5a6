#include "formats/numpy/fortran_order.h"

#include "core/error.h"
#include "core/resources.h"
#include "core/wording.h"
#include "storage/spill_file.h"

#include <numeric>

namespace riffle {

namespace {

/// Fills `out` with the array's bytes from `offset` on.
using ReadBytes = std::function<void(Job &job, std::uint64_t offset, std::span<char> out)>;

ReadBytes bytesInPlace(std::shared_ptr<Input> input, std::uint64_t start)
{
    return [input = std::move(input), start](Job &job, std::uint64_t offset, std::span<char> out) {
        if (input->open(job, start + offset)->read(out) < out.size())
            throw Error({.file = input->displayName()}, tr("It shrank while it was being read."));
    };
}

ReadBytes bytesInCopy(const Array &asStored, Job &job)
{
    const auto copy = std::make_shared<SpillFile>();
    const RowReader read = asStored.open(job, 0);
    const std::size_t step = std::max<std::size_t>(1, MiB / asStored.layout.rowBytes);
    Column block;
    for (std::uint64_t row = 0; row < asStored.rows; row += step) {
        job.checkpoint();
        job.report(copy->size(), asStored.rows * asStored.layout.rowBytes);
        read(std::min<std::uint64_t>(step, asStored.rows - row), block);
        copy->append(asText(block.elements));
    }
    return [copy](Job &, std::uint64_t offset, std::span<char> out) { copy->readAt(offset, out); };
}

/// Where the item that is stored at `index` belongs in a C-ordered cell.
std::size_t positionInCell(std::size_t index, const std::vector<std::size_t> &cellShape)
{
    std::size_t position = 0;
    for (const std::size_t length : cellShape) {
        position = position * length + index % length;
        index /= length;
    }
    return position;
}

} // namespace

Array fortranArray(const std::shared_ptr<Input> &input, std::uint64_t start, std::uint64_t rows,
                   const std::vector<std::size_t> &cellShape, RowLayout layout, Job &job)
{
    const std::size_t rowBytes = layout.rowBytes;
    const std::size_t items =
        std::reduce(cellShape.begin(), cellShape.end(), std::size_t(1), std::multiplies());
    const std::size_t itemBytes = rowBytes / items;
    Array array = storedArray(input, start, rows, std::move(layout));
    const ReadBytes read =
        array.randomAccess ? bytesInPlace(input, start) : bytesInCopy(array, job);

    array.randomAccess = true;
    array.open = [=](Job &readingJob, std::uint64_t next) -> RowReader {
        return [=, &readingJob](std::size_t count, Column &stored) mutable {
            stored.elements.resize(count * rowBytes);
            Bytes run(count * itemBytes);
            for (std::size_t item = 0; item < items; ++item) {
                read(readingJob, (item * rows + next) * itemBytes, run);
                char *out = stored.elements.data() + positionInCell(item, cellShape) * itemBytes;
                for (std::size_t row = 0; row < count; ++row)
                    std::memcpy(out + row * rowBytes, run.data() + row * itemBytes, itemBytes);
            }
            next += count;
        };
    };
    return array;
}

} // namespace riffle

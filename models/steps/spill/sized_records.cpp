#include "steps/spill/sized_records.h"

namespace riffle {

namespace {

Buffer<std::string_view> recordsOfBlock(const Bytes &read, std::size_t rows)
{
    Buffer<std::string_view> records;
    const char *next = read.data() + rows * sizeof(std::uint32_t);
    for (const std::uint32_t size :
         std::span(reinterpret_cast<const std::uint32_t *>(read.data()), rows))
        records.append({std::exchange(next, next + size), size});
    return records;
}

} // namespace

void scanSizedRecords(const Source &source, std::span<const SizedRecords> blocks, Job &job,
                      const Scan &scan, const Visitor &visit,
                      const std::function<void(const SizedRecords &, Bytes &)> &read)
{
    Workers(job, scan.bytesPerWorker + 4 * MiB)
        .run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
            if (index >= blocks.size() || blocks[index].firstRow >= scan.until)
                return std::nullopt;
            const SizedRecords &block = blocks[index];
            Bytes bytes(block.bytes);
            read(block, bytes);
            const Buffer<std::string_view> records = recordsOfBlock(bytes, block.rows);
            const std::unique_ptr<Batch> batch = source.unpack(records);
            batch->firstRow = block.firstRow;
            return visit(*batch, worker);
        });
}

} // namespace riffle

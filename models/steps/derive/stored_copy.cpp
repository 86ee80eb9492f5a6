#include "steps/derive/stored_copy.h"

#include "steps/derive/kernels.h"
#include "steps/derive/step_source.h"
#include "storage/disk_space.h"
#include "storage/spill_file.h"
#include "storage/system/pages.h"

#include <deque>

// A block holds one batch: where each column starts, and then the columns. A column is a Layout and
// its runs of bytes, each padded to a multiple of eight.

namespace riffle {

namespace {

struct Layout
{
    std::uint32_t hasMissing;
    std::uint32_t integerWidth;
};

constexpr std::size_t roundedToWords(std::size_t bytes)
{
    return (bytes + 7) / 8 * 8;
}

template<typename Cell>
void putRun(Bytes &block, const Cell *cells, std::size_t count)
{
    std::copy_n(reinterpret_cast<const char *>(cells), count * sizeof(Cell),
                block.extend(roundedToWords(count * sizeof(Cell))));
}

template<typename Cell>
void takeRun(const char *&next, Buffer<Cell> &cells, std::size_t count)
{
    cells.resize(count);
    std::memcpy(cells.data(), next, count * sizeof(Cell));
    next += roundedToWords(count * sizeof(Cell));
}

void putTexts(Bytes &block, const Buffer<std::string_view> &texts)
{
    Buffer<std::uint32_t> sizes(texts.size());
    std::size_t total = 0;
    for (std::size_t row = 0; row < texts.size(); ++row)
        total += sizes[row] = std::uint32_t(texts[row].size());
    putRun(block, sizes.data(), sizes.size());
    char *next = block.extend(roundedToWords(total));
    for (const std::string_view text : texts)
        next = std::ranges::copy(text, next).out;
}

void putColumn(Bytes &block, const Column &column)
{
    const std::size_t rows = column.size();
    const Layout layout{
        column.missingCount() > 0,
        std::uint32_t(narrowestWidth(column.integers.data(), column.integers.size()))};
    putRun(block, &layout, 1);
    if (layout.hasMissing)
        putRun(block, column.missing.data(), rows);

    if (isTextual(column.type)) {
        putTexts(block, column.texts);
    } else if (column.type == Type::Real) {
        putRun(block, column.reals.data(), rows);
    } else if (column.isSparse()) {
        putRun(block, column.starts.data(), rows + 1);
        putRun(block, column.indices.data(), column.starts[rows]);
        putRun(block, column.reals.data(), column.starts[rows]);
    } else if (column.type == Type::Tensor) {
        putRun(block, column.elements.data(), column.elements.size());
    } else {
        narrowIntegers(column.integers.data(), rows, layout.integerWidth,
                       block.extend(roundedToWords(rows * layout.integerWidth)));
    }
}

/// `out` is reset for the field. Its text cells become views of the bytes at `next`.
void takeColumn(const char *next, const Field &field, Column &out)
{
    const std::size_t rows = out.size();
    Layout layout{};
    std::memcpy(&layout, next, sizeof layout);
    next += sizeof layout;
    if (layout.hasMissing)
        takeRun(next, out.missing, rows);

    if (isTextual(field.type)) {
        Buffer<std::uint32_t> sizes;
        takeRun(next, sizes, rows);
        for (std::size_t row = 0; row < rows; next += sizes[row++])
            out.texts[row] = {next, sizes[row]};
    } else if (field.type == Type::Real) {
        takeRun(next, out.reals, rows);
    } else if (field.sparse) {
        takeRun(next, out.starts, rows + 1);
        takeRun(next, out.indices, out.starts[rows]);
        takeRun(next, out.reals, out.starts[rows]);
    } else if (field.type == Type::Tensor) {
        takeRun(next, out.elements, rows * field.bytesPerCell());
    } else {
        widenIntegers(next, rows, layout.integerWidth, out.integers.data());
    }
}

struct Block
{
    std::uint64_t firstRow = 0;
    std::size_t rows = 0;
    std::size_t size = 0;
    const char *bytes = nullptr; ///< Null when they are on disk.
    std::uint64_t offset = 0;    ///< In the spill file.
};

/// Keeps blocks in large pages, which the system fills several times faster than small ones.
class BlockMemory
{
public:
    const char *copy(const Bytes &bytes)
    {
        char *place = take(bytes.size());
        std::memcpy(place, bytes.data(), bytes.size());
        return place;
    }
    std::size_t size() const { return m_size; }

private:
    char *take(std::size_t size)
    {
        constexpr std::size_t page = 2 * MiB;
        const std::scoped_lock lock(m_mutex);
        if (size + Bytes::padding > m_free.size()) {
            const std::size_t slab = (std::max(4 * size, m_size / 8) / page + 1) * page;
            m_free = {m_slabs.emplace_back(slab, m_size + 8 * size).data(), slab};
        }
        m_size += size;
        return std::exchange(m_free, m_free.subspan(size)).data();
    }

    std::mutex m_mutex;
    std::deque<Pages> m_slabs;
    std::span<char> m_free;
    std::size_t m_size = 0;
};

void encodeBlock(const Batch &batch, Column &scratch, Bytes &block)
{
    const std::size_t columns = batch.schema().size();
    block.resize((columns + 1) * sizeof(std::size_t));
    for (std::size_t column = 0; column <= columns; ++column) {
        const std::size_t start = block.size();
        std::memcpy(block.data() + column * sizeof start, &start, sizeof start);
        if (column < columns)
            putColumn(block, batch.values(column, scratch));
    }
}

class BlockBatch final : public Batch
{
public:
    BlockBatch(std::shared_ptr<const Schema> schema, const Block &block, const SpillFile *spill)
        : Batch(std::move(schema), block.rows)
        , m_block(block)
        , m_spill(spill)
        , m_bytes(block.bytes, block.bytes ? block.size : 0)
    {
        firstRow = block.firstRow;
        if (block.bytes || !spill)
            return;
        // Columns are read one by one, unless they are so short that one read costs less.
        const std::size_t columns = Batch::schema().size();
        m_read.resize(block.size < columns * KiB ? block.size
                                                 : (columns + 1) * sizeof(std::size_t));
        spill->readAt(block.offset, m_read);
        m_bytes = asText(m_read);
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        std::array<std::size_t, 2> bounds{};
        std::memcpy(bounds.data(), m_bytes.data() + column * sizeof(std::size_t), sizeof bounds);
        scratch.reset(schema()[column].type, rows());
        if (m_bytes.size() == m_block.size) {
            takeColumn(m_bytes.data() + bounds[0], schema()[column], scratch);
        } else {
            const std::size_t size = bounds[1] - bounds[0];
            m_spill->readAt(m_block.offset + bounds[0], {scratch.arena.room(size), size});
            takeColumn(scratch.arena.keep(size).data(), schema()[column], scratch);
        }
        return scratch;
    }

private:
    const Block &m_block;
    const SpillFile *m_spill;
    Bytes m_read;
    std::string_view m_bytes;
};

class StoredCopy final : public StepSource
{
public:
    using StepSource::StepSource;

    std::shared_ptr<const Schema> schema() const override
    {
        return m_filled ? m_schema : input().schema();
    }
    void settle(Job &job) override
    {
        if (!m_filled)
            withRestart([&] { fill(job, 0, {}); });
    }
    std::optional<std::uint64_t> rowCount() const override
    {
        if (!m_filled)
            return input().rowCount();
        return m_blocks.empty() ? 0 : m_blocks.back().firstRow + m_blocks.back().rows;
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        if (!m_filled && scan.isWhole())
            return fill(job, scan.bytesPerWorker, visit);
        settle(job);
        const auto first = std::ranges::partition_point(
            m_blocks, [&](const Block &block) { return block.firstRow + block.rows <= scan.from; });
        const std::span<const Block> blocks(first, m_blocks.end());
        std::atomic<std::uint64_t> done = 0;
        Workers(job, scan.bytesPerWorker + MiB)
            .run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
                if (index >= blocks.size() || blocks[index].firstRow >= scan.until)
                    return std::nullopt;
                job.report(done += blocks[index].size, m_size);
                return visit(BlockBatch(m_schema, blocks[index], m_spill.get()), worker);
            });
    }

private:
    /// Any visitor sees each block while it is still in the cache.
    void fill(Job &job, std::size_t bytesPerWorker, const Visitor &visit)
    {
        m_schema = input().schema();
        m_blocks.clear();
        m_size = 0;
        m_held.emplace();
        m_spill.reset();
        m_memory = {};
        m_memory = Reservation(0, Reservation::available() / 2);

        struct Scratch
        {
            Column column;
            Bytes block;
        };
        std::vector<Scratch> scratch(job.threads());
        input().scan(
            job, {.bytesPerWorker = bytesPerWorker + 4 * MiB},
            [&](const Batch &batch, std::size_t worker) {
                Bytes &bytes = scratch[worker].block;
                encodeBlock(batch, scratch[worker].column, bytes);
                const Block fresh{batch.firstRow, batch.rows(), bytes.size(), bytes.data()};
                Commit seen =
                    visit ? visit(BlockBatch(m_schema, fresh, nullptr), worker) : Commit();
                return [this, seen = std::move(seen), block = stored(batch, bytes)] {
                    m_blocks.push_back(block);
                    if (seen)
                        seen();
                };
            });
        m_memory = {};
        m_memory = Reservation(m_held->size(), m_held->size());
        m_filled = true;
    }

    Block stored(const Batch &batch, const Bytes &bytes)
    {
        Block block{batch.firstRow, batch.rows(), bytes.size()};
        const std::uint64_t total = m_size += bytes.size();
        if (total <= m_memory.bytes()) {
            block.bytes = m_held->copy(bytes);
        } else {
            if (const std::scoped_lock lock(m_spillMutex); !m_spill)
                m_spill = std::make_unique<SpillFile>();
            block.offset = m_spill->append(asText(bytes));
        }
        return block;
    }

    std::shared_ptr<const Schema> m_schema;
    Reservation m_memory;
    std::vector<Block> m_blocks;
    std::atomic<std::uint64_t> m_size = 0;
    bool m_filled = false;
    std::optional<BlockMemory> m_held;
    std::mutex m_spillMutex;
    std::unique_ptr<SpillFile> m_spill;
};

} // namespace

std::shared_ptr<Source> storedCopy(const std::shared_ptr<Source> &source, Job &job)
{
    const auto copy = std::make_shared<StoredCopy>(source);
    copy->settle(job);
    return copy;
}

std::shared_ptr<Source> copyIfItPays(std::shared_ptr<Source> source, Job &job)
{
    // Past what the system is likely to cache, reading a copy back is no quicker than parsing.
    constexpr std::uint64_t largest = 8192 * MiB;
    const std::uint64_t room = freeSpace(resources().spillFolder).value_or(0) / 8;
    if (source->estimatedBytes() > std::min(largest, room)) {
        source->settle(job);
        return source;
    }
    return std::make_shared<StoredCopy>(std::move(source));
}

} // namespace riffle

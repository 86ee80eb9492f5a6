#include "recipe/shards/cut.h"

#include "core/wording.h"
#include "formats/survey/common_labels.h"
#include "steps/derive/step_source.h"
#include "steps/spill/sized_records.h"
#include "storage/disk_space.h"
#include "storage/spill_file.h"

namespace riffle {

namespace {

constexpr std::size_t mostShards = 100'000;

/// A batch under a schema that differs only in calling some text a category.
class RelabelledBatch final : public Batch
{
public:
    RelabelledBatch(std::shared_ptr<const Schema> schema, std::unique_ptr<Batch> inner)
        : Batch(std::move(schema), inner->rows())
        , m_inner(std::move(inner))
    {
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        return m_inner->values(column, scratch);
    }
    const Column &texts(std::size_t column, Column &scratch) const override
    {
        return m_inner->texts(column, scratch);
    }
    Records records(Column &scratch) const override { return m_inner->records(scratch); }

private:
    std::unique_ptr<Batch> m_inner;
};

class Shard final : public StepSource
{
public:
    Shard(const std::shared_ptr<Source> &table, std::shared_ptr<SpillFile> file)
        : StepSource(table)
        , m_schema(table->schema())
        , m_file(std::move(file))
    {
    }

    void add(SizedRecords block)
    {
        block.firstRow = m_rows;
        m_rows += block.rows;
        m_bytes += block.bytes - block.rows * sizeof(std::uint32_t);
        m_blocks.push_back(block);
    }
    void setSchema(std::shared_ptr<const Schema> schema) { m_schema = std::move(schema); }

    std::shared_ptr<const Schema> schema() const override { return m_schema; }
    std::optional<std::uint64_t> rowCount() const override { return m_rows; }
    std::uint64_t estimatedBytes() const override { return m_bytes; }
    std::optional<TextRecords> textRecords() const override { return input().textRecords(); }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return std::make_unique<RelabelledBatch>(m_schema, input().unpack(records));
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        scanSizedRecords(
            *this, m_blocks, job, scan, visit, [&](const SizedRecords &block, Bytes &bytes) {
                m_file->readAt(block.offset, bytes);
                job.report(std::uint64_t(double(m_bytes) * double(block.firstRow) / double(m_rows)),
                           m_bytes);
            });
    }

private:
    std::shared_ptr<const Schema> m_schema;
    std::shared_ptr<SpillFile> m_file;
    std::vector<SizedRecords> m_blocks;
    std::uint64_t m_rows = 0;
    std::uint64_t m_bytes = 0;
};

/// Deals rows to parts in their order.
class Cutter
{
public:
    Cutter(const std::shared_ptr<Source> &table, ShardSize size)
        : m_table(table)
        , m_mostRows(size.rows > 0 ? size.rows : UINT64_MAX)
        , m_mostBytes(size.bytes > 0 ? size.bytes : UINT64_MAX)
        , m_whole(table, m_file)
    {
        startShard();
    }

    void take(std::span<const std::uint32_t> sizes, const char *records)
    {
        while (!sizes.empty()) {
            std::size_t rows = 0;
            std::size_t bytes = 0;
            // Each row is counted with a line end, and a part takes at least one.
            while (
                rows < sizes.size()
                && (m_rows == 0 || (m_rows < m_mostRows && m_bytes + sizes[rows] < m_mostBytes))) {
                ++m_rows;
                m_bytes += sizes[rows] + 1;
                bytes += sizes[rows++];
            }
            if (rows == 0) {
                startShard();
                continue;
            }
            const std::size_t front = rows * sizeof(std::uint32_t);
            const SizedRecords block{
                .rows = rows,
                .offset = m_file->append({reinterpret_cast<const char *>(sizes.data()), front}),
                .bytes = front + bytes};
            m_file->append({std::exchange(records, records + bytes), bytes});
            m_shards.back()->add(block);
            m_whole.add(block);
            sizes = sizes.subspan(rows);
        }
    }

    const std::vector<std::shared_ptr<Shard>> &shards() const { return m_shards; }
    /// All the rows as one table.
    Source &whole() { return m_whole; }

private:
    void startShard()
    {
        if (m_shards.size() == mostShards) {
            throw Error::wrongCall(tr("That would be more than %1 parts.").arg(grouped(mostShards)),
                                   tr("Make the parts larger."));
        }
        m_shards.push_back(std::make_shared<Shard>(m_table, m_file));
        m_rows = m_bytes = 0;
    }

    std::shared_ptr<Source> m_table;
    std::shared_ptr<SpillFile> m_file = std::make_shared<SpillFile>();
    std::uint64_t m_mostRows;
    std::uint64_t m_mostBytes;
    std::uint64_t m_rows = 0;
    std::uint64_t m_bytes = 0;
    std::vector<std::shared_ptr<Shard>> m_shards;
    Shard m_whole;
};

} // namespace

std::vector<std::shared_ptr<Source>> cutIntoShards(const std::shared_ptr<Source> &table,
                                                   ShardSize size, bool commonLabels, Job &job)
{
    table->settle(job);
    requireFreeSpace(resources().spillFolder, table->estimatedBytes());
    Cutter cutter(table, size);
    table->scan(job, {.bytesPerWorker = 4 * MiB}, [&](const Batch &batch, std::size_t) -> Commit {
        Column scratch;
        const auto copy = std::make_shared<std::pair<Buffer<std::uint32_t>, Bytes>>();
        for (const std::string_view record : batch.records(scratch)) {
            copy->first.append(std::uint32_t(record.size()));
            copy->second.append(record);
        }
        return [&cutter, copy] { cutter.take(copy->first, copy->second.data()); };
    });
    if (commonLabels) {
        const auto schema =
            std::make_shared<const Schema>(withCommonLabels(surveyTable(cutter.whole(), job)));
        for (const auto &shard : cutter.shards())
            shard->setSchema(schema);
    }
    return {cutter.shards().begin(), cutter.shards().end()};
}

QString shardNumber(std::size_t index)
{
    return QStringLiteral("%1").arg(index, 5, 10, QChar(u'0'));
}

} // namespace riffle

#include "steps/derive/cells.h"
#include "steps/step.h"

#include <numeric>

namespace riffle {

namespace {

/// Rows held twice: as values, and as they were spelled. A record is a row's number.
struct HeldRows
{
    std::shared_ptr<const Schema> schema;
    std::unique_ptr<StoredBatch> values;
    std::vector<Column> texts;
};

class HeldBatch final : public Batch
{
public:
    HeldBatch(const HeldRows &held, std::vector<std::uint32_t> rows)
        : Batch(held.schema, rows.size())
        , m_held(held)
        , m_chosen(std::move(rows))
    {
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        gatherRows(m_held.values->column(column), m_chosen, scratch);
        return scratch;
    }
    const Column &texts(std::size_t column, Column &scratch) const override
    {
        if (schema()[column].type == Type::Tensor)
            return Batch::texts(column, scratch);
        gatherRows(m_held.texts[column], m_chosen, scratch);
        return scratch;
    }
    Records records(Column &scratch) const override
    {
        scratch.reset(Type::Text);
        for (const std::uint32_t &row : m_chosen)
            scratch.appendText({reinterpret_cast<const char *>(&row), sizeof row});
        return scratch.texts;
    }

private:
    const HeldRows &m_held;
    std::vector<std::uint32_t> m_chosen;
};

class Preview final : public Source
{
public:
    Preview(Source &source, Job &job, std::size_t rows)
        : m_name(source.name())
        , m_format(source.format())
    {
        try {
            source.scan(job, {.until = rows, .preview = true},
                        [&](const Batch &batch, std::size_t) {
                            return [this, rows, part = copyOf(batch)] { add(*part, rows); };
                        });
        } catch (const Full &) {
            // The rows so far are the preview.
        }
        if (!m_held.schema)
            begin(m_held, *source.schema());
    }

    QString name() const override { return m_name; }
    QString format() const override { return m_format; }
    std::shared_ptr<const Schema> schema() const override { return m_held.schema; }
    std::optional<std::uint64_t> rowCount() const override { return m_held.values->rows(); }
    std::uint64_t estimatedBytes() const override { return *rowCount() * sizeof(std::uint32_t); }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        constexpr std::uint64_t batchRows = 1024;
        Workers(job, scan.bytesPerWorker)
            .run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
                const std::uint64_t first = (scan.from / batchRows + index) * batchRows;
                if (first >= std::min(scan.until, *rowCount()))
                    return std::nullopt;
                std::vector<std::uint32_t> rows(std::min(batchRows, *rowCount() - first));
                std::iota(rows.begin(), rows.end(), first);
                HeldBatch batch(m_held, std::move(rows));
                batch.firstRow = first;
                return visit(batch, worker);
            });
    }

    std::unique_ptr<Batch> unpack(Records records) const override
    {
        std::vector<std::uint32_t> rows(records.size());
        for (std::size_t i = 0; i < rows.size(); ++i)
            std::memcpy(&rows[i], records[i].data(), sizeof rows[i]);
        return std::make_unique<HeldBatch>(m_held, std::move(rows));
    }

private:
    struct Full
    {
    };

    static void begin(HeldRows &held, const Schema &schema)
    {
        held.schema = std::make_shared<Schema>(schema);
        held.values = std::make_unique<StoredBatch>(held.schema);
        held.texts.resize(schema.size());
    }

    static std::shared_ptr<HeldRows> copyOf(const Batch &batch)
    {
        auto copy = std::make_shared<HeldRows>();
        begin(*copy, batch.schema());
        for (std::size_t i = 0; i < copy->schema->size(); ++i) {
            Column scratch;
            copy->values->column(i).append(batch.values(i, scratch), 0, batch.rows());
            if (batch.schema()[i].type != Type::Tensor)
                copy->texts[i].append(batch.texts(i, scratch), 0, batch.rows());
        }
        copy->values->finish();
        return copy;
    }

    void add(const HeldRows &part, std::size_t mostRows)
    {
        if (!m_held.schema)
            begin(m_held, *part.schema);
        const std::size_t rows = std::min(part.values->rows(), mostRows - m_held.values->rows());
        for (std::size_t i = 0; i < part.schema->size(); ++i) {
            const Column &values = part.values->column(i);
            m_held.values->column(i).append(values, 0, rows);
            m_held.texts[i].append(part.texts[i], 0, std::min(rows, part.texts[i].size()));
            m_bytes += values.elements.size() + 2 * sizeof(double) * values.indices.size();
            for (const std::string_view text : part.texts[i].texts)
                m_bytes += 2 * (sizeof(std::string_view) + text.size());
        }
        m_held.values->finish();
        if (m_bytes > std::min(16 * MiB, resources().memory / 8))
            throw Full();
    }

    QString m_name;
    QString m_format;
    HeldRows m_held;
    std::size_t m_bytes = 0;
};

} // namespace

std::shared_ptr<Source> previewOf(Source &source, Job &job, std::size_t rows)
{
    return std::make_shared<Preview>(source, job, rows);
}

} // namespace riffle

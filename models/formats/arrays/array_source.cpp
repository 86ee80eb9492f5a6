#include "formats/arrays/array_source.h"

#include "core/wording.h"
#include "formats/arrays/array_pass.h"
#include "formats/arrays/cell_coding.h"

#include <QHash>

#include <deque>

namespace riffle {

namespace {

/// Where a column of the table is stored.
struct ColumnHome
{
    std::size_t array;
    const Slot *slot;
};

/// What all batches of a table share.
struct ArrayColumns
{
    ArrayTable table;
    std::vector<ColumnHome> homes{};
    std::shared_ptr<const Schema> schema{};
    std::size_t rowBytes = 0;
    bool selfContained = true; ///< No row points to text outside it.
};

class ArrayBatch final : public Batch
{
public:
    ArrayBatch(std::shared_ptr<const ArrayColumns> columns, std::size_t rows)
        : Batch(columns->schema, rows)
        , m_columns(std::move(columns))
        , m_stored(m_columns->table.arrays.size())
    {
        resize(rows);
    }

    void resize(std::size_t rows)
    {
        setRows(rows);
        for (Column &stored : m_stored)
            stored.reset(Type::Tensor, rows);
    }
    /// From now on, each array's rows are read when they are first wanted.
    void readThrough(std::deque<ArrayPass::Claim> &claims) { m_claims = &claims; }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const auto [index, slot] = m_columns->homes[column];
        const Array &array = m_columns->table.arrays[index];
        if (slot->field.type == Type::Tensor && slot->coding == Coding::Number && !slot->swapped
            && slot->size() == array.layout.rowBytes)
            return stored(index);
        decodeCells(*slot, stored(index).elements.data(), array.layout.rowBytes, rows(),
                    {.file = array.name, .row = firstRow + 1}, scratch);
        return scratch;
    }

    /// A record is the row of each array, one after the other.
    Records records(Column &scratch) const override
    {
        if (!m_columns->selfContained)
            return Batch::records(scratch);
        const std::size_t recordBytes = m_columns->rowBytes;
        for (std::size_t i = 0; i < m_stored.size(); ++i)
            stored(i);
        scratch.reset(Type::Text, rows());
        scratch.elements.resize(rows() * recordBytes);
        char *out = scratch.elements.data();
        for (std::size_t row = 0; row < rows(); ++row) {
            scratch.texts[row] = {out, recordBytes};
            for (std::size_t i = 0; i < m_stored.size(); ++i) {
                const std::size_t bytes = m_columns->table.arrays[i].layout.rowBytes;
                out = std::copy_n(m_stored[i].elements.data() + row * bytes, bytes, out);
            }
        }
        return scratch.texts;
    }

    void fillFrom(Records records)
    {
        std::size_t offset = 0;
        for (std::size_t i = 0; i < m_stored.size(); ++i) {
            const std::size_t bytes = m_columns->table.arrays[i].layout.rowBytes;
            char *out = m_stored[i].elements.extend(records.size() * bytes);
            for (const std::string_view record : records)
                out = std::copy_n(record.data() + offset, bytes, out);
            offset += bytes;
        }
    }

private:
    const Column &stored(std::size_t array) const
    {
        if (m_claims)
            (*m_claims)[array].read(firstRow, rows(), m_stored[array]);
        return m_stored[array];
    }

    std::shared_ptr<const ArrayColumns> m_columns;
    std::deque<ArrayPass::Claim> *m_claims = nullptr;
    mutable std::vector<Column> m_stored;
};

class ArraySource final : public Source
{
public:
    explicit ArraySource(std::shared_ptr<const ArrayColumns> columns)
        : m_columns(std::move(columns))
        , m_table(m_columns->table)
        , m_rows(m_table.arrays.front().rows)
    {
    }

    QString name() const override { return m_table.name; }
    QString format() const override { return m_table.format; }
    std::shared_ptr<const Schema> schema() const override { return m_columns->schema; }
    std::optional<std::uint64_t> rowCount() const override { return m_rows; }
    std::uint64_t estimatedBytes() const override { return m_rows * m_columns->rowBytes; }
    QList<Note> notes() const override { return m_table.notes; }
    QJsonObject detectedOptions() const override { return m_table.detectedOptions; }

    QByteArray fingerprint() const override
    {
        QByteArray all;
        for (const Array &array : m_table.arrays) {
            if (array.fingerprint.isEmpty())
                return {};
            all += array.fingerprint + '+';
        }
        return all;
    }

    std::unique_ptr<Batch> unpack(Records records) const override
    {
        if (!m_columns->selfContained)
            return Source::unpack(records);
        auto batch = std::make_unique<ArrayBatch>(m_columns, records.size());
        batch->fillFrom(records);
        return batch;
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const std::uint64_t until = std::min(scan.until, m_rows);
        if (scan.from >= until)
            return;
        const std::size_t step = rowsPerBatch();
        const std::size_t rowBytes = m_columns->rowBytes;
        std::deque<ArrayPass> passes;
        for (const Array &array : m_table.arrays)
            passes.emplace_back(array, job);

        Workers workers(job, 3 * step * rowBytes + scan.bytesPerWorker);
        std::vector<std::optional<ArrayBatch>> batches(workers.count());
        workers.run([&](std::uint64_t index, std::size_t worker) -> std::optional<Commit> {
            std::deque<ArrayPass::Claim> claims;
            for (ArrayPass &pass : passes)
                claims.emplace_back(pass, index);
            const std::uint64_t boundary = (scan.from / step + index) * step;
            if (boundary >= until)
                return std::nullopt;
            ArrayBatch &batch =
                batches[worker] ? *batches[worker] : batches[worker].emplace(m_columns, 0);
            const std::uint64_t end = std::min(until, boundary + step);
            batch.firstRow = std::max(scan.from, boundary);
            batch.resize(end - batch.firstRow);
            batch.readThrough(claims);
            job.report((end - scan.from) * rowBytes, (until - scan.from) * rowBytes);
            Commit commit = visit(batch, worker);
            std::ranges::for_each(claims, &ArrayPass::Claim::release);
            return commit;
        });
        if (until == m_rows && !scan.preview)
            std::ranges::for_each(passes, &ArrayPass::finish);
    }

private:
    /// Few enough to stay in cache, yet enough to pay for each call on a wide table.
    std::size_t rowsPerBatch() const
    {
        const std::size_t rowBytes = m_columns->rowBytes;
        const std::size_t bytes = std::clamp(2 * KiB * m_columns->homes.size(), 256 * KiB, 2 * MiB);
        return std::clamp<std::size_t>(bytes / rowBytes, 1,
                                       m_columns->selfContained ? 16384 : 1024);
    }

    std::shared_ptr<const ArrayColumns> m_columns;
    const ArrayTable &m_table;
    std::uint64_t m_rows;
};

void requireEqualLengths(const std::vector<Array> &arrays, const QList<Fix> &fixes = {})
{
    const Array &first = arrays.front();
    for (const Array &other : arrays) {
        if (other.rows == first.rows)
            continue;
        throw Error(
            {.file = first.name},
            tr("It holds %1, but %2 holds %3.")
                .arg(counted(first.rows, tr("row"), tr("rows")), other.name, grouped(other.rows)),
            tr("They do not belong together, as their counts differ."), fixes);
    }
}

void nameColumns(ArrayColumns &columns)
{
    QStringList names;
    for (const Array &array : columns.table.arrays) {
        for (const Slot &slot : array.layout.cells)
            names << slot.field.name;
    }
    names = uniqueNames(names);
    for (Array &array : columns.table.arrays) {
        for (Slot &slot : array.layout.cells)
            slot.field.name = names.takeFirst();
    }
}

void locateColumns(ArrayColumns &columns)
{
    const ArrayTable &table = columns.table;
    for (std::size_t i = 0; i < table.arrays.size(); ++i) {
        columns.rowBytes += table.arrays[i].layout.rowBytes;
        for (const Slot &slot : table.arrays[i].layout.cells) {
            columns.homes.push_back({i, &slot});
            columns.selfContained &= slot.coding != Coding::Pointer;
        }
    }
    QHash<QString, qsizetype> positions;
    for (qsizetype i = 0; i < table.order.size(); ++i)
        positions[table.order[i]] = i;
    std::ranges::stable_sort(columns.homes, {}, [&](const ColumnHome &home) {
        return positions.value(home.slot->field.name);
    });
}

} // namespace

void ArrayTable::addLabels(Array labels)
{
    std::vector<Slot> &cells = labels.layout.cells;
    if (!labels.layout.named) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells[i].field.name =
                cells.size() == 1 ? QStringLiteral("label") : QStringLiteral("label%1").arg(i + 1);
        }
    }
    if (cells.size() == 1)
        label = cells.front().field.name;
    arrays.push_back(std::move(labels));
    requireEqualLengths(arrays, {{tr("Read without labels"), {{"labelFile", noLabels}}}});
}

std::shared_ptr<Source> sourceOf(ArrayTable table)
{
    requireEqualLengths(table.arrays);
    auto columns = std::make_shared<ArrayColumns>(std::move(table));
    nameColumns(*columns);
    locateColumns(*columns);

    auto schema = std::make_shared<Schema>();
    for (const auto &[array, slot] : columns->homes) {
        schema->fields.push_back(slot->field);
        if (slot->coding == Coding::Time && slot->nanosecondsPerTick == 1) {
            columns->table.notes << Note{
                tr("The times in “%1” are cut to whole microseconds.").arg(slot->field.name)};
        }
    }
    schema->named = columns->table.arrays.front().layout.named || !columns->table.label.isEmpty();
    schema->label = schema->find(columns->table.label);
    schema->weight = schema->find(columns->table.weight);
    columns->schema = std::move(schema);
    return std::make_shared<ArraySource>(std::move(columns));
}

} // namespace riffle

#include "formats/survey/spread_tensors.h"

#include "core/wording.h"
#include "formats/declared/unique_names.h"
#include "formats/survey/batch_writing.h"

#include <cmath>

namespace riffle {

namespace {

/// Where a column of the spread table comes from.
struct Origin
{
    std::size_t column = 0;
    std::optional<std::size_t> element{};
};

void takeSparseElement(const Column &tensors, std::size_t element, Column &out)
{
    const std::uint32_t *indices = tensors.indices.data();
    for (std::size_t row = 0; row < out.size(); ++row) {
        const std::uint32_t *end = indices + tensors.starts[row + 1];
        const std::uint32_t *found = std::lower_bound(indices + tensors.starts[row], end, element);
        out.reals[row] = found != end && *found == element ? tensors.reals[found - indices] : 0;
    }
}

void takeDenseElement(const Column &tensors, const Field &field, std::size_t element, Column &out)
{
    const std::size_t cellBytes = field.bytesPerCell();
    withElement(field.element, [&](auto value) {
        for (std::size_t row = 0; row < out.size(); ++row) {
            std::memcpy(&value, &tensors.elements[row * cellBytes + element * sizeof value],
                        sizeof value);
            if constexpr (std::is_floating_point_v<decltype(value)>) {
                out.reals[row] = value;
            } else if (std::in_range<std::int64_t>(value)) {
                out.integers[row] = std::int64_t(+value);
            } else {
                throw Error({.column = field.name},
                            tr("%1 is too large for a column of integers.").arg(quint64(+value)),
                            tr("Write a format that holds arrays, such as HDF5."));
            }
        }
    });
}

class SpreadBatch final : public Batch
{
public:
    SpreadBatch(std::shared_ptr<const Schema> schema, std::span<const Origin> origins,
                const Batch &inner)
        : Batch(std::move(schema), inner.rows())
        , m_origins(origins)
        , m_inner(inner)
    {
        firstRow = inner.firstRow;
    }

    const Column &values(std::size_t column, Column &scratch) const override
    {
        const auto [from, element] = m_origins[column];
        if (!element)
            return m_inner.values(from, scratch);
        if (std::exchange(m_tensorColumn, from) != from)
            m_tensors = &m_inner.values(from, m_scratch);
        scratch.reset(schema()[column].type, rows());
        if (m_tensors->isSparse())
            takeSparseElement(*m_tensors, *element, scratch);
        else
            takeDenseElement(*m_tensors, m_inner.schema()[from], *element, scratch);
        for (std::size_t row = 0; row < rows(); ++row) {
            if (m_tensors->missing[row]
                || (scratch.type == Type::Real && std::isnan(scratch.reals[row])))
                scratch.setMissing(row);
        }
        return scratch;
    }

    const Column &texts(std::size_t column, Column &scratch) const override
    {
        return m_origins[column].element ? Batch::texts(column, scratch)
                                         : m_inner.texts(m_origins[column].column, scratch);
    }

private:
    std::span<const Origin> m_origins;
    const Batch &m_inner;
    mutable std::size_t m_tensorColumn = SIZE_MAX;
    mutable const Column *m_tensors = nullptr;
    mutable Column m_scratch;
};

class SpreadSource final : public Source
{
public:
    SpreadSource(Source &inner, std::size_t widestSparse)
        : m_inner(inner)
        , m_innerSchema(inner.schema())
    {
        m_schema->named = m_innerSchema->named;
        m_schema->title = m_innerSchema->title;
        for (std::size_t column = 0; column < m_innerSchema->size(); ++column) {
            const Field &field = (*m_innerSchema)[column];
            if (field.type == Type::Tensor
                && (!field.sparse || field.elementsPerCell() <= widestSparse))
                spread(column, field);
            else
                keep(column, field);
        }
        makeNamesUnique(*m_schema);
    }

    QString name() const override { return m_inner.name(); }
    QString format() const override { return m_inner.format(); }
    std::shared_ptr<const Schema> schema() const override { return m_schema; }
    std::optional<std::uint64_t> rowCount() const override { return m_inner.rowCount(); }
    std::uint64_t estimatedBytes() const override { return m_inner.estimatedBytes(); }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        const auto visitSpread = [&](const Batch &batch, std::size_t worker) {
            requireSchema(batch, *m_innerSchema);
            return visit(SpreadBatch(m_schema, m_origins, batch), worker);
        };
        m_expands ? scanToExpand(m_inner, job, scan, visitSpread)
                  : m_inner.scan(job, scan, visitSpread);
    }

private:
    void keep(std::size_t column, const Field &field)
    {
        if (m_innerSchema->label == column)
            m_schema->label = m_schema->size();
        if (m_innerSchema->weight == column)
            m_schema->weight = m_schema->size();
        m_schema->fields.push_back(field);
        m_origins.push_back({column});
    }

    void spread(std::size_t column, const Field &field)
    {
        m_expands |= field.sparse;
        const bool real = isReal(field.element);
        for (std::size_t element = 0; element < field.elementsPerCell(); ++element) {
            m_schema->fields.push_back(
                {elementName(field, element), real ? Type::Real : Type::Integer});
            m_origins.push_back({column, element});
        }
    }

    Source &m_inner;
    const std::shared_ptr<const Schema> m_innerSchema;
    const std::shared_ptr<Schema> m_schema = std::make_shared<Schema>();
    std::vector<Origin> m_origins;
    bool m_expands = false;
};

} // namespace

QString elementName(const Field &tensor, std::size_t element)
{
    return tensor.name + u'_' + QString::number(element + (tensor.sparse ? tensor.firstIndex : 0));
}

void scanToExpand(Source &source, Job &job, const Scan &scan, const Visitor &visit)
{
    constexpr std::size_t widestInWholeBatches = 256;
    constexpr std::size_t cellsAtATime = 1'000'000;
    const auto schema = source.schema();
    std::size_t width = 0;
    for (const Field &field : schema->fields)
        width += field.sparse ? field.elementsPerCell() : 0;
    if (width <= widestInWholeBatches)
        return source.scan(job, scan, visit);

    const auto copyOf = [&](const Batch &batch, std::size_t first, std::size_t count) {
        auto copy = std::make_shared<StoredBatch>(schema);
        Column scratch;
        for (std::size_t column = 0; column < schema->size(); ++column)
            copy->column(column).append(batch.values(column, scratch), first, count);
        copy->finish();
        copy->firstRow = batch.firstRow + first;
        return copy;
    };
    const std::size_t step = std::max<std::size_t>(1, cellsAtATime / width);
    source.scan(job, scan, [&](const Batch &batch, std::size_t) -> Commit {
        requireSchema(batch, *schema);
        return [&, rows = copyOf(batch, 0, batch.rows())] {
            for (std::size_t first = 0; first < rows->rows(); first += step) {
                job.checkpoint();
                if (const Commit commit =
                        visit(*copyOf(*rows, first, std::min(step, rows->rows() - first)), 0))
                    commit();
            }
        };
    });
}

std::unique_ptr<Source> spreadTensors(Source &source, std::size_t widestSparse)
{
    return std::make_unique<SpreadSource>(source, widestSparse);
}

} // namespace riffle

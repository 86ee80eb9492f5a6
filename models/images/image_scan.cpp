#include "images/image_scan.h"

#include "core/sparse.h"
#include "core/wording.h"

namespace riffle {

namespace {

/// Ends a scan that has found all it was looking for.
struct FoundAll
{
};

/// The images of one batch.
class BatchImages
{
public:
    BatchImages(const ImageSet &set, const Batch &batch)
        : m_set(set)
        , m_batch(batch)
        , m_labels(set.label ? &batch.texts(*set.label, m_labelScratch) : nullptr)
        , m_stored(set.stored.values())
    {
    }

    QString label(std::size_t row) const
    {
        return m_labels ? toQString(m_labels->texts[row]) : QString();
    }

    std::span<const double> values(std::size_t row)
    {
        if (m_batch.schema()[m_set.columns[0]].type == Type::Tensor)
            readTensor(row);
        else
            readColumns(row);
        return m_set.transposed || m_set.stored.planar ? upright() : m_stored;
    }

private:
    void readTensor(std::size_t row)
    {
        if (!m_tensors)
            m_tensors = &m_batch.values(m_set.columns[0], m_scratch);
        if (m_tensors->missing[row]) {
            m_stored.assign(m_stored.size(), Column::missingReal);
        } else if (m_tensors->isSparse()) {
            expandSparseRow<double>(*m_tensors, row, m_stored);
        } else {
            withElement(m_batch.schema()[m_set.columns[0]].element, [&]<typename T>(T) {
                const auto *cells = reinterpret_cast<const T *>(m_tensors->elements.data());
                std::copy_n(cells + row * m_stored.size(), m_stored.size(), m_stored.data());
            });
        }
    }

    void readColumns(std::size_t row)
    {
        const std::size_t width = m_set.columns.size();
        if (m_matrix.empty()) {
            m_matrix.assign(m_batch.rows() * width, Column::missingReal);
            for (std::size_t i = 0; i < width; ++i) {
                const Column &values = m_batch.values(m_set.columns[i], m_scratch);
                for (std::size_t cell = 0; cell < values.size(); ++cell)
                    m_matrix[cell * width + i] = numberAt(values, cell);
            }
        }
        std::copy_n(m_matrix.data() + row * width, width, m_stored.data());
    }

    const Buffer<double> &upright()
    {
        const ImageShape &stored = m_set.stored;
        const ImageShape shown = m_set.shape();
        const std::size_t pixelStep = stored.planar ? 1 : stored.channels;
        const std::size_t channelStep = stored.planar ? stored.height * stored.width : 1;
        m_upright.resize(m_stored.size());
        double *out = m_upright.data();
        for (std::size_t y = 0; y < shown.height; ++y) {
            for (std::size_t x = 0; x < shown.width; ++x) {
                const std::size_t pixel =
                    m_set.transposed ? x * stored.width + y : y * stored.width + x;
                for (std::size_t channel = 0; channel < stored.channels; ++channel)
                    *out++ = m_stored[pixel * pixelStep + channel * channelStep];
            }
        }
        return m_upright;
    }

    const ImageSet &m_set;
    const Batch &m_batch;
    Column m_labelScratch;
    Column m_scratch;
    const Column *m_labels;
    const Column *m_tensors = nullptr;
    Buffer<double> m_matrix; ///< All rows of an image that is spread over columns.
    Buffer<double> m_stored;
    Buffer<double> m_upright;
};

} // namespace

bool contains(const std::vector<Span> &spans, std::uint64_t position)
{
    const auto span = std::ranges::upper_bound(spans, position, {}, &Span::until);
    return span != spans.end() && span->from <= position;
}

double numberAt(const Column &values, std::size_t row)
{
    if (values.missing[row] || !isNumeric(values.type))
        return Column::missingReal;
    return values.type == Type::Real ? values.reals[row] : double(values.integers[row]);
}

void scanImages(const ImageSet &set, const ImageChoice &choice, Job &job, const ImageVisitor &visit)
{
    if (choice.spans.empty())
        return;
    const std::uint64_t end = choice.spans.back().until;
    const Scan scan{.from = choice.label ? choice.start.row : choice.spans.front().from,
                    .until = choice.label ? UINT64_MAX : end,
                    .preview = choice.preview,
                    .bytesPerWorker = 4 * MiB + 3 * set.stored.values() * sizeof(double)};

    std::uint64_t position = choice.start.position;
    const auto commitChosen = [&](const std::vector<Commit> &commits) {
        for (const Commit &commit : commits) {
            if (commit && (!choice.label || contains(choice.spans, position)))
                commit();
            if (choice.label && ++position >= end)
                throw FoundAll();
        }
    };
    try {
        set.source->scan(job, scan, [&](const Batch &batch, std::size_t) -> Commit {
            BatchImages images(set, batch);
            std::vector<Commit> commits;
            for (std::size_t i = 0; i < batch.rows(); ++i) {
                const std::uint64_t row = batch.firstRow + i;
                if (choice.label ? row >= scan.from && images.label(i) == *choice.label
                                 : contains(choice.spans, row))
                    commits.push_back(visit({row, images.label(i), images.values(i)}));
            }
            return [&commitChosen, commits = std::move(commits)] { commitChosen(commits); };
        });
    } catch (const FoundAll &) {
        return;
    }
}

} // namespace riffle

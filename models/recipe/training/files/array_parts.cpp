#include "core/wording.h"
#include "formats/hdf5/training_file.h"
#include "formats/numpy/csr_writer.h"
#include "formats/numpy/npy_writer.h"
#include "formats/survey/spread_tensors.h"
#include "recipe/training/examples.h"
#include "recipe/training/files/part_files.h"
#include "storage/system/file_names.h"

#include <deque>

namespace riffle {

namespace {

/// The examples of one batch that belong to one part.
struct PartRows
{
    std::size_t count = 0;
    Bytes featureBytes; ///< Of floats. For sparse features, the stored values.
    Buffer<std::uint64_t> starts;
    Buffer<std::uint32_t> indices;
    Buffer<double> labels;
    Buffer<float> weights;

    std::span<const float> features() const
    {
        return {reinterpret_cast<const float *>(featureBytes.data()),
                featureBytes.size() / sizeof(float)};
    }
};

using RowsByPart = std::array<PartRows, 3>;

/// Copies each row's `width` numbers to its part's `target`.
template<typename From, typename To>
void dealCells(const From *cells, std::size_t width, const Buffer<Part> &parts, RowsByPart &rows,
               Buffer<To> PartRows::*target)
{
    std::array<To *, 3> next{};
    for (std::size_t part = 0; part < rows.size(); ++part)
        next[part] = (rows[part].*target).extend(rows[part].count * width);
    for (const Part part : parts) {
        To *&place = next[std::size_t(part)];
        if (width == 1)
            *place++ = To(*cells);
        else
            place = std::copy_n(cells, width, place);
        cells += width;
    }
}

void dealSparse(const Column &features, const Buffer<Part> &parts, RowsByPart &rows)
{
    for (PartRows &part : rows)
        part.starts.append(0);
    for (std::size_t row = 0; row < parts.size(); ++row) {
        PartRows &part = rows[std::size_t(parts[row])];
        const std::size_t first = features.starts[row];
        const std::size_t count = features.starts[row + 1] - first;
        part.indices.append({&features.indices[first], count});
        appendAs(Element::F32, {&features.reals[first], count}, part.featureBytes);
        part.starts.append(part.indices.size());
    }
}

void dealExamples(const Batch &examples, bool weighted, Column &scratch, RowsByPart &rows)
{
    const Schema &schema = examples.schema();
    Buffer<Part> parts;
    readParts(examples, partColumn(schema), parts);
    for (std::size_t part = 0; part < rows.size(); ++part)
        rows[part].count = std::ranges::count(parts, Part(part));

    const Column &features = examples.values(FeatureValues, scratch);
    if (features.isSparse()) {
        dealSparse(features, parts, rows);
    } else if (PartRows &first = rows[std::size_t(parts[0])];
               first.count == parts.size() && &features == &scratch) {
        first.featureBytes.swap(scratch.elements);
    } else {
        dealCells(features.elements.data(), schema[FeatureValues].bytesPerCell(), parts, rows,
                  &PartRows::featureBytes);
    }
    dealCells(
        reinterpret_cast<const double *>(examples.values(LabelValues, scratch).elements.data()),
        schema[LabelValues].shape.front(), parts, rows, &PartRows::labels);
    if (weighted) {
        dealCells(examples.values(WeightValues, scratch).reals.data(), 1, parts, rows,
                  &PartRows::weights);
    }
}

/// Hands over the rows of each part in order, with the part's place in TrainingOutput::parts.
std::array<std::uint64_t, 3>
forEachPartRows(const std::shared_ptr<Source> &examples, const PartRequest &request, Job &job,
                const std::function<void(std::size_t place, const PartRows &)> &take)
{
    std::array<std::uint64_t, 3> counts{};
    const auto commit = [&](const RowsByPart &rows) {
        for (std::size_t part = 0; part < rows.size(); ++part) {
            const qsizetype place = request.output.parts.indexOf(Part(part));
            if (rows[part].count == 0)
                continue;
            if (place < 0) {
                throw Error::wrongCall(
                    tr("The recipe's output has no part “%1”.").arg(partName(Part(part))),
                    tr("Add it to the output's “parts”, or export afresh."));
            }
            take(std::size_t(place), rows[part]);
            counts[part] += rows[part].count;
        }
    };
    std::vector<Column> scratch(job.threads());
    for (const auto &ordered : inExportOrder(examples, request, job)) {
        job.beginStage(tr("Writing"));
        ordered->scan(
            job, {.bytesPerWorker = 12 * MiB}, [&](const Batch &batch, std::size_t worker) {
                const auto rows = std::make_shared<RowsByPart>();
                dealExamples(batch, !request.output.weight.isEmpty(), scratch[worker], *rows);
                return [&commit, rows] { commit(*rows); };
            });
    }
    return counts;
}

template<typename Number>
std::string_view bytesOf(const Buffer<Number> &numbers)
{
    return {reinterpret_cast<const char *>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// The X, y and w files of one part.
class NumpyPart
{
public:
    NumpyPart(const PartRequest &request, Part part, const Field &features)
        : m_labelElement(labelElement(request.output))
    {
        const auto path = [&](const QString &array, const char *ending) {
            const QString file = array + QChar(u'_') + partName(part) + QLatin1String(ending);
            m_files[array] = file;
            return request.folder.filePath(file);
        };
        if (features.sparse)
            m_sparse.emplace(path("X", ".npz"), false, features.elementsPerCell());
        else
            m_dense.emplace(path("X", ".npy"), false, Element::F32, features.shape);
        if (!request.output.labels.isEmpty())
            m_labels.emplace(path("y", ".npy"), false, m_labelElement, labelShape(request.output));
        if (!request.output.weight.isEmpty())
            m_weights.emplace(path("w", ".npy"), false, Element::F32, std::vector<std::size_t>());
    }

    void append(const PartRows &rows)
    {
        if (m_sparse)
            m_sparse->append(rows.starts, rows.indices, rows.features());
        else
            m_dense->append(asText(rows.featureBytes));
        if (m_labels) {
            Bytes labels;
            appendAs(m_labelElement, rows.labels, labels);
            m_labels->append(asText(labels));
        }
        if (m_weights)
            m_weights->append(bytesOf(rows.weights));
    }

    /// Returns the names of the files.
    QJsonObject commit(Job &job)
    {
        if (m_sparse)
            m_sparse->commit(job);
        for (std::optional<NpyWriter> *array : {&m_labels, &m_weights, &m_dense}) {
            if (*array)
                (*array)->commit();
        }
        return m_files;
    }

private:
    Element m_labelElement;
    QJsonObject m_files;
    std::optional<CsrWriter> m_sparse;
    std::optional<NpyWriter> m_dense;
    std::optional<NpyWriter> m_labels;
    std::optional<NpyWriter> m_weights;
};

TrainingLayout hdf5Layout(const PartRequest &request, std::size_t features)
{
    const TrainingOutput &output = request.output;
    const auto schema = request.table->schema();
    TrainingLayout layout{.title = request.table->name(),
                          .features = features,
                          .labelName = output.labels.value(0).column,
                          .classNames = output.labels.value(0).classes,
                          .weights = !output.weight.isEmpty(),
                          .compress = output.compress};
    for (const Part part : output.parts)
        layout.parts << partName(part);
    const auto columns = featureColumns(*schema, output);
    for (const std::size_t column : columns) {
        const Field &field = (*schema)[column];
        if (columns.size() == 1)
            layout.cellShape = field.shape;
        if (field.type != Type::Tensor || columns.size() == 1) {
            layout.columnNames << field.name;
            continue;
        }
        for (std::size_t element = 0; element < field.elementsPerCell(); ++element)
            layout.columnNames << elementName(field, element);
    }
    return layout;
}

} // namespace

WrittenParts writeNumpyParts(const PartRequest &request, Job &job)
{
    const auto examples = asExamples(request.table, request.output);
    std::deque<NumpyPart> parts;
    for (const Part part : request.output.parts)
        parts.emplace_back(request, part, (*examples->schema())[FeatureValues]);
    WrittenParts written{
        forEachPartRows(examples, request, job, [&](std::size_t place, const PartRows &rows) {
            parts[place].append(rows);
        })};
    for (std::size_t place = 0; place < parts.size(); ++place)
        written.files[partName(request.output.parts[qsizetype(place)])] = parts[place].commit(job);
    return written;
}

WrittenParts writeHdf5Parts(const PartRequest &request, Job &job)
{
    const auto examples = asExamples(request.table, request.output);
    const TrainingLayout layout =
        hdf5Layout(request, (*examples->schema())[FeatureValues].elementsPerCell());
    const auto file =
        TrainingFile::create(pathIn(request.folder, request.fileName), false, layout, job);
    WrittenParts written{
        forEachPartRows(examples, request, job, [&](std::size_t place, const PartRows &rows) {
            file->append(place, rows.features(), rows.labels, rows.weights);
        })};
    file->commit();
    for (const QString &part : layout.parts)
        written.files[part] = QJsonObject{{"table", request.fileName}};
    return written;
}

} // namespace riffle

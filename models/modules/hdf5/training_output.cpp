#include "modules/hdf5/training_output.h"

#include "core/resources.h"
#include "formats/arrays/row_layout.h"
#include "modules/hdf5/attributes.h"
#include "modules/hdf5/output.h"
#include "storage/spill_file.h"

#include <cmath>
#include <deque>

namespace riffle::hdf5 {

namespace {

/// Finds the smallest type that holds every label exactly.
class LabelRange
{
public:
    void add(std::span<const double> labels)
    {
        for (const double label : labels) {
            m_whole &= label == std::trunc(label) && std::abs(label) < 0x1p63;
            m_fitsFloat &= float(label) == label || std::isnan(label);
            m_lowest = std::min(m_lowest, label);
            m_highest = std::max(m_highest, label);
        }
    }

    Element element() const
    {
        if (m_whole)
            return narrowestInteger(std::int64_t(m_lowest), std::int64_t(m_highest));
        return m_fitsFloat ? Element::F32 : Element::F64;
    }

private:
    bool m_whole = true;
    bool m_fitsFloat = true;
    double m_lowest = 0;
    double m_highest = 0;
};

class TrainingOutput final : public TrainingFile
{
public:
    TrainingOutput(const QString &path, bool overwrite, TrainingLayout layout, Job &job)
        : m_layout(std::move(layout))
        , m_job(job)
        , m_output(path, overwrite, m_layout.title)
    {
        for (const QString &name : m_layout.parts) {
            m_output.addGroup(name, QStringLiteral("%1 (%2)").arg(m_layout.title, name));
            m_parts.emplace_back(name, dataset(name, "inputs", Element::F32, m_layout.features),
                                 dataset(name, "weights", Element::F32, 1));
        }
    }

    void append(std::size_t index, std::span<const float> inputs, std::span<const double> labels,
                std::span<const float> weights) override
    {
        Part &part = m_parts[index];
        part.inputs.append(bytesOf(inputs));
        part.weights.append(bytesOf(weights));
        part.labels.append(bytesOf(labels));
        m_labelRange.add(labels);
    }

    void commit() override
    {
        for (Part &part : m_parts) {
            finishInputs(part);
            if (!m_layout.labelName.isEmpty())
                writeLabels(part);
            if (m_layout.weights)
                part.weights.finish();
        }
        m_output.commit();
    }

private:
    struct Part
    {
        QString name;
        GrowingDataset inputs;
        GrowingDataset weights;
        SpillFile labels{}; ///< As doubles, until their range is known.
    };

    GrowingDataset dataset(const QString &part, const char *name, Element element,
                           std::size_t width)
    {
        const Session session(m_output.name());
        return {m_output,
                {.path = part + u'/' + QLatin1String(name),
                 .title = part + u' ' + QLatin1String(name),
                 .type = Handle(session, H5Tcopy(nativeType(element))),
                 .cellShape = {width},
                 .compress = m_layout.compress},
                m_job};
    }

    void finishInputs(Part &part)
    {
        const Handle inputs = part.inputs.finish();
        const Session session(m_output.name());
        setTexts(session, inputs, columnsAttribute, m_layout.columnNames);
        setNumbers(session, inputs, cellShapeAttribute, m_layout.cellShape);
    }

    void writeLabels(const Part &part)
    {
        const Element element = m_labelRange.element();
        GrowingDataset growing = dataset(part.name, "labels", element, 1);
        Buffer<double> block;
        for (std::uint64_t done = 0; done < part.labels.size(); done += MiB) {
            m_job.checkpoint();
            const std::size_t bytes = std::min<std::uint64_t>(MiB, part.labels.size() - done);
            block.resize(bytes / sizeof(double));
            part.labels.readAt(done, {reinterpret_cast<char *>(block.data()), bytes});
            withElement(element, [&]<typename T>(T) {
                growing.append(bytesOf<T>(std::vector<T>(block.begin(), block.end())));
            });
        }
        const Handle labels = growing.finish();
        const Session session(m_output.name());
        setTexts(session, labels, columnsAttribute, {m_layout.labelName});
        setTexts(session, labels, classesAttribute, m_layout.classNames);
    }

    TrainingLayout m_layout;
    Job &m_job;
    Output m_output;
    std::deque<Part> m_parts;
    LabelRange m_labelRange;
};

} // namespace

std::unique_ptr<TrainingFile> createTrainingFile(const QString &path, bool overwrite,
                                                 const TrainingLayout &layout, Job &job)
{
    return std::make_unique<TrainingOutput>(path, overwrite, layout, job);
}

} // namespace riffle::hdf5

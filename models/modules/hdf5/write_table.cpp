#include "modules/hdf5/write_table.h"

#include "core/wording.h"
#include "formats/arrays/encode_table.h"
#include "modules/hdf5/attributes.h"
#include "modules/hdf5/output.h"
#include "modules/hdf5/training_output.h"
#include "modules/hdf5/types.h"

namespace riffle::hdf5 {

namespace {

/// A compound type is described in at most 64 kB, which is sure to hold this many columns.
constexpr std::size_t roomyCompound = 500;

QStringList columnNames(const ArrayPlan &plan)
{
    QStringList names;
    for (const Slot &slot : plan.layout.cells)
        names << slot.field.name;
    return names;
}

bool isOneTensor(const Survey &survey, const std::vector<std::size_t> &columns)
{
    return columns.size() == 1 && survey.schema()[columns[0]].type == Type::Tensor;
}

bool suitsTrainingLayout(const Survey &survey)
{
    const std::optional<std::size_t> label = survey.label();
    const std::vector<std::size_t> inputs = survey.columns(label);
    if (label && !(survey.sharedElement({*label}) && survey.extent(*label).fitsDouble()))
        return false;
    if (!isOneTensor(survey, inputs))
        return label && survey.sharedElement(inputs) == Element::F32;
    const Element element = survey.schema()[inputs[0]].element;
    return element == Element::F32 || elementSize(element) < sizeof(float);
}

template<typename T>
std::span<const T> numbersIn(const Bytes &bytes)
{
    return {reinterpret_cast<const T *>(bytes.data()), bytes.size() / sizeof(T)};
}

void writeForTraining(Source &source, const Survey &survey, const QString &path, bool overwrite,
                      Job &job)
{
    const std::optional<std::size_t> label = survey.label();
    std::vector plans{uniformPlan(survey, survey.columns(label), Element::F32)};
    if (label)
        plans.push_back(uniformPlan(survey, {*label}, Element::F64));
    const RowLayout &inputs = plans[0].layout;
    const auto file = createTrainingFile(path, overwrite,
                                         {.title = source.name(),
                                          .parts = {"train"},
                                          .features = inputs.rowBytes / sizeof(float),
                                          .columnNames = columnNames(plans[0]),
                                          .cellShape = inputs.cells[0].field.shape,
                                          .labelName = label ? survey.schema()[*label].name : ""},
                                         job);
    encodeTable(source, survey, plans, path, job, [&](const std::vector<Bytes> &arrays) {
        file->append(0, numbersIn<float>(arrays[0]),
                     label ? numbersIn<double>(arrays[1]) : std::span<const double>(), {});
    });
    file->commit();
}

/// The type of all cells, for a table that is better stored as a plain array than as a compound.
std::optional<Element> elementOfPlainArray(const Survey &survey)
{
    const Schema &schema = survey.schema();
    if (isOneTensor(survey, survey.columns()))
        return schema[0].element;
    if (schema.named && schema.size() <= roomyCompound)
        return std::nullopt;
    return survey.sharedElement(survey.columns());
}

/// HDF5 has no type for times that its readers agree on.
ArrayPlan compoundPlan(const Survey &survey, QList<Note> &notes)
{
    constexpr std::size_t longestTime = 32;
    ArrayPlan plan{.columns = survey.columns()};
    // PyTables takes a slash for a path into the record.
    const QStringList names = uniqueNames(survey.schema().names().replaceInStrings(u"/", u"_"));
    for (const std::size_t column : plan.columns) {
        Slot slot = survey.slotFor(column, Coding::Chars);
        if (slot.coding == Coding::Time) {
            slot = {.field = {.name = slot.field.name},
                    .coding = Coding::Chars,
                    .characters = longestTime};
            notes << Note{
                tr("HDF5 has no dates, so “%1” is written as text.").arg(slot.field.name)};
        }
        if (const QString &name = names[qsizetype(column)]; name != slot.field.name)
            notes << Note{tr("“%1” is written as “%2”, which PyTables can read.")
                              .arg(std::exchange(slot.field.name, name), name)};
        plan.layout.append(std::move(slot));
    }
    return plan;
}

DatasetPlan datasetFor(const ArrayPlan &plan, std::optional<Element> element, const QString &title,
                       const QString &path)
{
    const Session session(path);
    DatasetPlan dataset{.path = QStringLiteral("table"), .title = title, .type = {}};
    if (element) {
        dataset.type = {session, H5Tcopy(nativeType(*element))};
        dataset.cellShape = plan.cellShape();
        return dataset;
    }
    dataset.type = compoundType(session, plan.layout);
    std::size_t described = 0;
    session.check(H5Tencode(dataset.type, nullptr, &described));
    if (plan.columns.size() > roomyCompound && described > UINT16_MAX) {
        throw Error({.file = path}, tr("HDF5 cannot hold so many columns of different types."),
                    tr("Drop or encode the columns that are not numbers."));
    }
    return dataset;
}

void writeAsDataset(Source &source, const Survey &survey, const QString &path, bool overwrite,
                    QList<Note> &notes, Job &job)
{
    const std::optional<Element> element = elementOfPlainArray(survey);
    const ArrayPlan plan =
        element ? uniformPlan(survey, survey.columns(), *element) : compoundPlan(survey, notes);
    Output output(path, overwrite, source.name());
    GrowingDataset growing(output, datasetFor(plan, element, source.name(), path), job);
    encodeTable(source, survey, {plan}, path, job,
                [&](const std::vector<Bytes> &arrays) { growing.append(asText(arrays[0])); });
    {
        const Handle dataset = growing.finish();
        if (element && survey.schema().named)
            setTexts(Session(path), dataset, columnsAttribute, columnNames(plan));
    }
    output.commit();
}

} // namespace

Written writeTable(Source &source, const QString &path, const WriteOptions &options, Job &job)
{
    const Survey survey(source, job);
    Written written{.rows = survey.rows()};
    if (suitsTrainingLayout(survey))
        writeForTraining(source, survey, path, options.overwrite, job);
    else
        writeAsDataset(source, survey, path, options.overwrite, written.notes, job);
    written.notes = survey.notes() + written.notes;
    return written;
}

} // namespace riffle::hdf5

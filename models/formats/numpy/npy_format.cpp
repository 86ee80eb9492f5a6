#include "formats/numpy/npy_format.h"

#include "core/wording.h"
#include "formats/arrays/array_files.h"
#include "formats/arrays/label_files.h"
#include "formats/declared/column_options.h"
#include "formats/numpy/fortran_order.h"
#include "formats/numpy/npy_header.h"
#include "formats/numpy/python_literal.h"

#include <QtEndian>

namespace riffle {

namespace {

constexpr std::size_t longestNpyHeader = 4 * MiB;

Error damagedNpyHeader(const QString &file)
{
    return {{.file = file},
            tr("Its NumPy header cannot be read."),
            tr("The file is damaged: save or copy it again.")};
}

std::vector<std::size_t> shapeFrom(const QVariant &tuple, const QString &file)
{
    if (tuple.typeId() != QMetaType::QVariantList)
        throw damagedNpyHeader(file);
    std::vector<std::size_t> shape;
    for (const QVariant &length : tuple.toList()) {
        if (length.typeId() != QMetaType::ULongLong)
            throw damagedNpyHeader(file);
        shape.push_back(length.toULongLong());
    }
    return shape;
}

Slot readableSlot(const QString &dtype, const Place &place)
{
    if (dtype.mid(1).startsWith(u'O')) {
        throw Error(place, tr("It holds pickled Python objects, which Riffle never loads."),
                    tr("Save it again as numbers or strings, as with array.astype(str)."));
    }
    if (const std::optional<Slot> slot = slotOfDtype(dtype))
        return *slot;
    throw Error(place,
                tr("NumPy's type %1 cannot be read.").arg(quotedExcerpt(dtype.toStdString())),
                tr("Save it again as integers, reals, booleans, strings or times."));
}

/// Each field is (name, type) or (name, type, shape); one with no name is padding.
void addFields(const QVariantList &fields, const QString &prefix, const QString &file,
               RowLayout &layout)
{
    for (const QVariant &entry : fields) {
        const QVariantList field = entry.toList();
        if (field.size() < 2)
            throw damagedNpyHeader(file);
        const bool hasTitle = field[0].typeId() == QMetaType::QVariantList;
        const QString name = prefix + (hasTitle ? field[0].toList().value(1) : field[0]).toString();
        const QString dtype = field[1].toString();
        if (field[1].typeId() == QMetaType::QVariantList && field.size() == 2) {
            addFields(field[1].toList(), name + u'.', file, layout);
        } else if (name == prefix && dtype.startsWith(u"|V")) {
            layout.rowBytes += dtype.mid(2).toUInt();
        } else {
            std::optional<Slot> slot = readableSlot(dtype, {.file = file, .column = name});
            if (field.size() > 2) {
                const std::vector<std::size_t> shape = shapeFrom(field[2], file);
                blockBytes(shape, slot->size(), file);
                slot = tensorSlot(*slot, shape);
            }
            if (!slot)
                throw Error({.file = file, .column = name}, tr("A tensor can hold only numbers."));
            slot->field.name = name;
            layout.append(*std::move(slot));
        }
    }
}

RowLayout layoutOfDescription(const QVariant &description,
                              const std::vector<std::size_t> &cellShape, const QString &file)
{
    if (description.typeId() == QMetaType::QString)
        return layoutOfArray(readableSlot(description.toString(), {.file = file}), cellShape, file);
    RowLayout layout;
    addFields(description.toList(), {}, file, layout);
    if (layout.cells.empty())
        throw damagedNpyHeader(file);
    if (blockBytes(cellShape, layout.rowBytes, file) != layout.rowBytes) {
        throw Error({.file = file}, tr("A structured array can be read only with one dimension."),
                    tr("Save it again after array.ravel()."));
    }
    return layout;
}

Array openNpyArray(const std::shared_ptr<Input> &input, Job &job)
{
    const QString file = input->displayName();
    const std::unique_ptr<Stream> stream = input->open(job);
    const QByteArray magic = readHeaderPart(*stream, npyMagic.size() + 2, *input);
    if (!magic.startsWith(QByteArrayView(npyMagic)))
        throw Error({.file = file}, tr("This is not a .npy file."));
    const char version = magic[npyMagic.size()];
    const QByteArray length = readHeaderPart(*stream, version == 1 ? 2 : 4, *input);
    const std::size_t size = qFromLittleEndian<quint32>(length.leftJustified(4, 0).constData());
    if (version < 1 || version > 3 || size > longestNpyHeader)
        throw damagedNpyHeader(file);
    const QByteArray text = readHeaderPart(*stream, size, *input);
    const QVariantMap header =
        parsePythonLiteral(version == 3 ? QString::fromUtf8(text) : QString::fromLatin1(text))
            .toMap();

    std::vector<std::size_t> cellShape = shapeFrom(header["shape"], file);
    const std::uint64_t rows = cellShape.empty() ? 1 : cellShape.front();
    if (!cellShape.empty())
        cellShape.erase(cellShape.begin());
    RowLayout layout = layoutOfDescription(header["descr"], cellShape, file);
    const std::uint64_t start = magic.size() + length.size() + size;
    if (header["fortran_order"].toBool() && !cellShape.empty())
        return fortranArray(input, start, rows, cellShape, std::move(layout), job);
    return storedArray(input, start, rows, std::move(layout));
}

/// A plain array where the columns share a type, and else a structured one.
ArrayFile planNpyFile(const Survey &survey, const std::vector<std::size_t> &columns)
{
    const std::optional<Element> element = survey.sharedElement(columns);
    ArrayPlan plan = element ? uniformPlan(survey, columns, *element)
                             : recordPlan(survey, columns, Coding::WideChars);
    const bool plain = element || columns.size() == 1;
    std::vector<std::size_t> shape = plain ? plan.cellShape() : std::vector<std::size_t>();
    shape.insert(shape.begin(), survey.rows());
    std::string header =
        npyHeader(plain ? dtypeOf(plan.layout.cells[0]) : dtypeOf(plan.layout), shape);
    return {std::move(plan), std::move(header)};
}

Written writeNpy(Source &source, const QString &path, const WriteOptions &options, Job &job)
{
    const Survey survey(source, job);
    const Schema &schema = survey.schema();
    const bool images =
        schema.size() == 2 && std::ranges::count(schema.fields, Type::Tensor, &Field::type) == 1;
    Written written = writeArrayFiles(
        source, survey, images ? survey.label() : std::nullopt,
        [&](const std::vector<std::size_t> &columns) { return planNpyFile(survey, columns); }, path,
        options.overwrite, job);
    if (schema.named && schema.size() > 1 && survey.sharedElement(survey.columns()))
        written.notes << Note{tr("A NumPy matrix has no column names. Their order is kept.")};
    return written;
}

} // namespace

Format npyFormat()
{
    return {.name = QStringLiteral("npy"),
            .title = tr("NumPy arrays"),
            .endings = {"npy"},
            .recognises = [](std::string_view head,
                             const QString &) { return head.starts_with(npyMagic); },
            .open =
                [](const std::shared_ptr<Input> &input, const ReadOptions &options, Job &job) {
                    return withColumnOptions(sourceOf(withLabelFile(input, QStringLiteral("npy"),
                                                                    options, openNpyArray, job)),
                                             options);
                },
            .write = writeNpy};
}

} // namespace riffle

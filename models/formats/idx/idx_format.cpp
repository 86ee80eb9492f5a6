#include "formats/idx/idx_format.h"

#include "core/wording.h"
#include "formats/arrays/array_files.h"
#include "formats/arrays/label_files.h"
#include "formats/declared/column_options.h"
#include "formats/idx/unpacked_ahead.h"

#include <QtEndian>

namespace riffle {

namespace {

struct IdxType
{
    char code;
    Element element;
};

/// From the narrowest to the widest.
constexpr std::array<IdxType, 6> idxTypes{{{0x08, Element::U8},
                                           {0x09, Element::I8},
                                           {0x0B, Element::I16},
                                           {0x0C, Element::I32},
                                           {0x0D, Element::F32},
                                           {0x0E, Element::F64}}};
constexpr std::size_t magicBytes = 4;
constexpr bool idxIsSwapped = std::endian::native != std::endian::big;

/// The magic number is two zeros, the type's code and the number of dimensions.
std::optional<Element> elementOfMagic(std::string_view head)
{
    if (head.size() < magicBytes || head[0] != 0 || head[1] != 0 || head[3] == 0)
        return std::nullopt;
    const auto type = std::ranges::find(idxTypes, head[2], &IdxType::code);
    return type == idxTypes.end() ? std::nullopt : std::optional(type->element);
}

Array openIdxArray(const std::shared_ptr<Input> &input, Job &job)
{
    const std::unique_ptr<Stream> stream = input->open(job);
    const QByteArray magic = readHeaderPart(*stream, magicBytes, *input);
    const std::optional<Element> element = elementOfMagic({magic.data(), magicBytes});
    if (!element)
        throw Error({.file = input->displayName()}, tr("This is not an IDX file."));

    const std::size_t rank = std::uint8_t(magic[3]);
    const QByteArray lengths = readHeaderPart(*stream, 4 * rank, *input);
    std::vector<std::size_t> cellShape;
    for (std::size_t i = 1; i < rank; ++i)
        cellShape.push_back(qFromBigEndian<quint32>(lengths.data() + 4 * i));
    return unpackedAhead(storedArray(
        input, magicBytes + 4 * rank, qFromBigEndian<quint32>(lengths.data()),
        layoutOfArray(numberSlot(*element, idxIsSwapped), cellShape, input->displayName())));
}

std::shared_ptr<Source> openIdx(const std::shared_ptr<Input> &input, const ReadOptions &options,
                                Job &job)
{
    ArrayTable table = withLabelFile(input, QStringLiteral("idx"), options, openIdxArray, job);
    RowLayout &layout = table.arrays[0].layout;
    if (!layout.named && layout.cells.size() == 1 && input->fileName().contains(u"label")) {
        layout.cells[0].field.name = QStringLiteral("label");
        layout.named = true;
    }
    return withColumnOptions(sourceOf(std::move(table)), options);
}

bool isIdxElement(Element element)
{
    return std::ranges::count(idxTypes, element, &IdxType::element) > 0;
}

std::optional<Element> idxElementOfTensor(Element element)
{
    if (element == Element::U16)
        return Element::I32;
    if (element == Element::U32)
        return Element::F64;
    return isIdxElement(element) ? std::optional(element) : std::nullopt;
}

std::optional<Element> idxElementFor(const Survey &survey, const std::vector<std::size_t> &columns)
{
    if (const Field &only = survey.schema()[columns[0]];
        columns.size() == 1 && only.type == Type::Tensor)
        return idxElementOfTensor(only.element);
    const std::optional<Element> shared = survey.sharedElement(columns);
    if (!shared || isIdxElement(*shared))
        return shared;
    ColumnExtent all;
    for (const std::size_t column : columns)
        all.merge(survey.extent(column));
    for (const IdxType &type : idxTypes) {
        if (holdsRange(type.element, all.lowest, all.highest))
            return type.element;
    }
    return all.fitsDouble() ? std::optional(Element::F64) : std::nullopt;
}

ArrayFile planIdxFile(const Survey &survey, const std::vector<std::size_t> &columns,
                      const QString &path)
{
    const std::optional<Element> element = idxElementFor(survey, columns);
    if (!element) {
        const auto unfit = std::ranges::find_if(
            columns, [&](std::size_t column) { return !survey.sharedElement({column}); });
        throw Error({.file = path,
                     .column = unfit == columns.end() ? QString() : survey.schema()[*unfit].name},
                    tr("IDX holds either numbers or one tensor column, and no 64-bit integers."),
                    tr("Drop or encode what is not a number, or write .npy or .h5."));
    }
    if (survey.rows() > UINT32_MAX)
        throw Error({.file = path}, tr("IDX holds at most %1 rows.").arg(grouped(UINT32_MAX)));

    ArrayFile file{uniformPlan(survey, columns, *element, idxIsSwapped), {}};
    std::vector<std::size_t> shape = file.plan.cellShape();
    shape.insert(shape.begin(), survey.rows());
    file.header = {0, 0, std::ranges::find(idxTypes, *element, &IdxType::element)->code,
                   char(shape.size())};
    file.header.resize(magicBytes + 4 * shape.size());
    for (std::size_t i = 0; i < shape.size(); ++i)
        qToBigEndian(quint32(shape[i]), file.header.data() + magicBytes + 4 * i);
    return file;
}

Written writeIdx(Source &source, const QString &path, const WriteOptions &options, Job &job)
{
    const Survey survey(source, job);
    return writeArrayFiles(
        source, survey, survey.label(),
        [&](const std::vector<std::size_t> &columns) { return planIdxFile(survey, columns, path); },
        path, options.overwrite, job);
}

} // namespace

Format idxFormat()
{
    return {.name = QStringLiteral("idx"),
            .title = tr("IDX arrays"),
            .endings = {"idx", "idx1-ubyte", "idx2-ubyte", "idx3-ubyte", "idx4-ubyte"},
            .compressible = true,
            .recognises = [](std::string_view head,
                             const QString &) { return elementOfMagic(head).has_value(); },
            .open = openIdx,
            .write = writeIdx};
}

} // namespace riffle

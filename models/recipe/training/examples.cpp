#include "recipe/training/examples.h"

#include "core/error.h"
#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/kernels.h"
#include "steps/fit/dictionary.h"
#include "steps/fit/training_numbers.h"

#include <cmath>

namespace riffle {

namespace {

struct Feature
{
    std::size_t column;
    Field field;
    std::size_t offset; ///< Of its first element in a row of all features.
    std::size_t width;
};

void narrow(const Buffer<double> &reals, const Field &field, float *floats)
{
    if (!toFloats(reals.data(), reals.size(), floats)) {
        throw Error(
            {.column = field.name}, tr("It holds a value too large for float32."),
            tr("Scale it, clip it or take its log1p in a computed column, or leave it out."));
    }
}

void requireNumbers(const Field &field)
{
    if (isTextual(field.type) || isTime(field.type)) {
        throw Error(
            {.column = field.name},
            tr("It is of type %1, where numbers are needed.").arg(typeName(field.type)),
            tr("Encode it, change its type or leave it out. If it should hold numbers, name "
               "the marks of its missing cells (--missing)."));
    }
}

void placeTensor(const Batch &batch, const Feature &feature, float *rows, std::size_t stride)
{
    Column scratch;
    Buffer<double> reals;
    elementsAsReals(batch.values(feature.column, scratch), feature.field.element, reals);
    Buffer<float> floats(reals.size());
    narrow(reals, feature.field, floats.data());
    for (std::size_t row = 0; row < batch.rows(); ++row)
        std::copy_n(&floats[row * feature.width], feature.width, rows + row * stride);
}

/// Runs of plain columns are turned into rows together, a cache line's worth at a time.
void joinDense(const Batch &batch, const std::vector<Feature> &features, std::size_t width,
               Column &out)
{
    constexpr std::size_t longestRun = 16;
    const std::size_t rows = batch.rows();
    out.reset(Type::Tensor, rows);
    out.elements.resize(rows * width * sizeof(float));
    Column scratch;
    Buffer<float> run(longestRun * rows);
    for (auto next = features.begin(); next != features.end();) {
        float *place = reinterpret_cast<float *>(out.elements.data()) + next->offset;
        if (next->field.type == Type::Tensor) {
            placeTensor(batch, *next++, place, width);
            continue;
        }
        std::size_t length = 0;
        for (; length < longestRun && next != features.end() && next->field.type != Type::Tensor;
             ++length, ++next)
            narrow(editableReals(batch, next->column, scratch).reals, next->field,
                   &run[length * rows]);
        columnsToRows(run.data(), length, rows, place, width);
    }
}

/// A feature's values as a sparse column.
Column nonzerosOf(const Batch &batch, const Feature &feature)
{
    Column cells;
    if (feature.field.sparse) {
        editableValues(batch, feature.column, cells);
        return cells;
    }
    Buffer<double> dense;
    if (feature.field.type == Type::Tensor)
        elementsAsReals(batch.values(feature.column, cells), feature.field.element, dense);
    else
        dense.swap(editableReals(batch, feature.column, cells).reals);
    cells.resetSparse();
    for (const double *value = dense.data(); cells.size() < batch.rows(); cells.endSparseRow()) {
        for (std::uint32_t element = 0; element < feature.width; ++element, ++value) {
            if (*value != 0) {
                cells.indices.append(element);
                cells.reals.append(*value);
            }
        }
    }
    return cells;
}

void joinSparse(const Batch &batch, const std::vector<Feature> &features, Column &out)
{
    std::vector<Column> columns;
    for (const Feature &feature : features) {
        const Column &cells = columns.emplace_back(nonzerosOf(batch, feature));
        narrow(cells.reals, feature.field, Buffer<float>(cells.reals.size()).data());
    }
    out.resetSparse();
    for (std::size_t row = 0; row < batch.rows(); ++row) {
        for (std::size_t i = 0; i < features.size(); ++i) {
            const Column &cells = columns[i];
            for (std::size_t at = cells.starts[row];
                 at < cells.starts[row + 1] && cells.indices[at] < features[i].width; ++at) {
                out.indices.append(std::uint32_t(features[i].offset + cells.indices[at]));
                out.reals.append(cells.reals[at]);
            }
        }
        out.endSparseRow();
    }
}

/// Finds classes by value, so that 1 and 1.0 are one class.
class ClassNumbers
{
public:
    ClassNumbers(Field field, const QStringList &classes)
        : m_field(std::move(field))
    {
        Column names;
        names.reset(m_field.type, classes.size());
        for (qsizetype i = 0; i < classes.size(); ++i)
            storeCell(classes[i].toStdString(), names, i);
        Buffer<std::int32_t> codes;
        m_values.addAll(names, codes);
        for (std::size_t i = 0; i < codes.size(); ++i) {
            if (codes[i] == std::ssize(m_numbers))
                m_numbers.push_back(std::int64_t(i));
        }
    }

    const Column &of(const Batch &batch, std::size_t column, Column &scratch) const
    {
        Buffer<std::int32_t> codes;
        m_values.findAll(batch.values(column, scratch), codes);
        if (const auto *odd = std::ranges::find_if(codes, [](auto code) { return code < 0; });
            odd != codes.end()) {
            const std::string_view text = batch.texts(column, scratch).texts[odd - codes.begin()];
            throw Error(
                {.column = m_field.name},
                *odd == Dictionary::missing
                    ? tr("A row has no label.")
                    : tr("The label %1 is none of the saved classes.").arg(quotedExcerpt(text)),
                tr("Add a step that replaces it or leaves such rows out, or export afresh."));
        }
        scratch.reset(Type::Integer, codes.size());
        std::ranges::transform(codes, scratch.integers.begin(),
                               [&](std::int32_t code) { return m_numbers[code]; });
        return scratch;
    }

private:
    Field m_field;
    Dictionary m_values;
    std::vector<std::int64_t> m_numbers;
};

DerivedColumn joinedLabels(const Schema &schema, const TrainingOutput &output)
{
    DerivedColumns labels;
    for (const TrainingLabel &label : output.labels)
        labels.push_back(labelNumbers(schema, label));
    return {{.name = "y", .type = Type::Tensor, .shape = {labels.size()}},
            std::nullopt,
            [labels](const Batch &batch, Column &out) -> const Column & {
                out.reset(Type::Tensor, batch.rows());
                out.elements.resize(batch.rows() * labels.size() * sizeof(double));
                Column scratch;
                for (std::size_t i = 0; i < labels.size(); ++i) {
                    const Column &numbers = labels[i].make(batch, scratch);
                    auto *place = reinterpret_cast<double *>(out.elements.data()) + i;
                    for (std::size_t row = 0; row < batch.rows(); ++row, place += labels.size()) {
                        *place = numbers.type == Type::Real ? numbers.reals[row]
                                                            : double(numbers.integers[row]);
                    }
                }
                return out;
            }};
}

DerivedColumn checkedWeights(const Schema &schema, const QString &weight)
{
    const auto column = weight.isEmpty() ? std::nullopt : std::optional(schema.indexOf(weight));
    if (column)
        requireNumbers(schema[*column]);
    return {{.name = "w", .type = Type::Real},
            std::nullopt,
            [=](const Batch &batch, Column &scratch) -> const Column & {
                if (column) {
                    requireWeights(editableReals(batch, *column, scratch), batch.firstRow, weight);
                } else {
                    scratch.reset(Type::Real, batch.rows());
                    std::ranges::fill(scratch.reals, 1);
                }
                return scratch;
            }};
}

} // namespace

std::shared_ptr<Source> asExamples(std::shared_ptr<Source> table, const TrainingOutput &output)
{
    const auto plan = [output](const Schema &schema) {
        DerivedColumns columns{joinedFeatures(schema, output), joinedLabels(schema, output),
                               checkedWeights(schema, output.weight)};
        if (const auto parts = partColumn(schema))
            columns.push_back({schema[*parts], parts});
        return columns;
    };
    return deriveColumns(std::move(table), plan, Packing::OwnValues);
}

std::vector<std::size_t> featureColumns(const Schema &schema, const TrainingOutput &output)
{
    QStringList others{output.weight};
    for (const TrainingLabel &label : output.labels)
        others << label.column;
    const auto parts = partColumn(schema);
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        if (column != parts && !others.contains(schema[column].name)) {
            requireNumbers(schema[column]);
            columns.push_back(column);
        }
    }
    if (columns.empty())
        throw Error({}, tr("There are no features."),
                    tr("Keep a column of numbers beside the label. To turn text into numbers, use "
                       "prepare and the recipe that it writes."));
    return columns;
}

Field featureField(const Field &field, const TrainingOutput &output)
{
    Field feature = field;
    if (field.sparse && output.sparseWidths[field.name].toInteger() > 0)
        feature.shape = {std::size_t(output.sparseWidths[field.name].toInteger())};
    return feature;
}

DerivedColumn joinedFeatures(const Schema &schema, const TrainingOutput &output)
{
    std::vector<Feature> features;
    std::size_t width = 0;
    Field joined{.name = "x", .type = Type::Tensor};
    for (const std::size_t column : featureColumns(schema, output)) {
        const Field field = featureField(schema[column], output);
        features.push_back(
            {column, field, width, field.type == Type::Tensor ? field.elementsPerCell() : 1});
        width += features.back().width;
        joined.sparse |= field.sparse;
    }
    const Field &first = features.front().field;
    const bool oneTensor = features.size() == 1 && first.type == Type::Tensor;
    joined.shape = oneTensor && output.keepShape ? first.shape : std::vector{width};
    joined.element = joined.sparse ? Element::F64 : Element::F32;
    if (oneTensor && first.element == Element::F32)
        return {joined, features.front().column};
    return {joined, std::nullopt, [=](const Batch &batch, Column &out) -> const Column & {
                joined.sparse ? joinSparse(batch, features, out)
                              : joinDense(batch, features, width, out);
                return out;
            }};
}

DerivedColumn labelNumbers(const Schema &schema, const TrainingLabel &label)
{
    const std::size_t column = schema.indexOf(label.column);
    const Field &field = schema[column];
    if (field.type == Type::Tensor) {
        throw Error::wrongCall(
            tr("Column “%1” is a tensor, and cannot be a label.").arg(field.name),
            tr("Choose another label."));
    }
    if (!label.classes.isEmpty()) {
        return {{.name = field.name, .type = Type::Integer},
                column,
                [column, classes = std::make_shared<const ClassNumbers>(field, label.classes)](
                    const Batch &batch, Column &scratch) -> const Column & {
                    return classes->of(batch, column, scratch);
                }};
    }
    requireNumbers(field);
    return {{.name = field.name, .type = Type::Real},
            column,
            [=](const Batch &batch, Column &scratch) -> const Column & {
                narrow(editableReals(batch, column, scratch).reals, field,
                       Buffer<float>(batch.rows()).data());
                return scratch;
            }};
}

Element labelElement(const TrainingOutput &output)
{
    const auto isQuantity = [](const TrainingLabel &label) { return label.classes.isEmpty(); };
    return std::ranges::any_of(output.labels, isQuantity) ? Element::F32 : Element::I64;
}

std::vector<std::size_t> labelShape(const TrainingOutput &output)
{
    return output.labels.size() == 1 ? std::vector<std::size_t>()
                                     : std::vector{std::size_t(output.labels.size())};
}

void appendAs(Element element, std::span<const double> numbers, Bytes &out)
{
    char *place = out.extend(numbers.size() * elementSize(element));
    if (element == Element::I64)
        std::ranges::copy(numbers, reinterpret_cast<std::int64_t *>(place));
    else
        std::ranges::copy(numbers, reinterpret_cast<float *>(place));
}

} // namespace riffle

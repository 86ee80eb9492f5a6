#include "images/image_set.h"

#include "core/wording.h"
#include "images/class_names.h"
#include "images/image_scan.h"
#include "statistics/column_roles.h"

#include <cmath>

namespace riffle {

namespace {

constexpr std::size_t smallestFlatImage = 64;
/// A table this wide is offered as images whatever their shape.
constexpr std::size_t anyFlatImage = 256;

bool isImageColumn(const Field &field)
{
    return field.type == Type::Tensor && field.elementsPerCell() <= largestImage
           && (!field.sparse
               || (field.elementsPerCell() >= smallestFlatImage
                   && makesSquare(field.elementsPerCell())));
}

std::optional<std::size_t> labelOf(const Schema &schema, const QString &chosen)
{
    return chosen.isEmpty() ? schema.find(evidentLabels(schema).value(0)) : schema.indexOf(chosen);
}

std::vector<std::size_t> pixelColumns(const Schema &schema, std::optional<std::size_t> label)
{
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        if (isNumeric(schema[column].type) && column != label)
            columns.push_back(column);
    }
    return columns;
}

/// A pixel is close to its neighbour, and a label or an index is not.
bool firstColumnIsStranger(const ImageSet &set, Job &job)
{
    const auto rows = fetchRows(*set.source, job, 0, 100, Cells::Values);
    const auto distance = [&](std::size_t one, std::size_t other) {
        double sum = 0;
        for (std::size_t row = 0; row < rows->rows(); ++row) {
            const double gap =
                numberAt(rows->column(one), row) - numberAt(rows->column(other), row);
            sum += std::isnan(gap) ? 0 : std::abs(gap);
        }
        return sum;
    };
    return distance(set.columns[0], set.columns[1])
           >= distance(set.columns.back(), set.columns.end()[-2]);
}

void findFlatImages(ImageSet &set, const Schema &schema, const std::optional<ImageShape> &shape,
                    Job &job)
{
    set.columns = pixelColumns(schema, set.label);
    const std::size_t count = set.columns.size();
    if (count < 2 || (!shape && !holdsImages(schema))) {
        throw Error({.file = set.source->name()},
                    tr("It has no tensor column, and its rows do not "
                       "look like flattened images."),
                    tr("If they are, give their shape."));
    }
    if (shape ? shape->values() == count - 1 : !makesSquare(count) && makesSquare(count - 1)) {
        const auto spare =
            firstColumnIsStranger(set, job) ? set.columns.begin() : set.columns.end() - 1;
        set.label = set.label.value_or(*spare);
        set.columns.erase(spare);
    }
    set.stored = shapesWith(set.columns.size()).front();
}

/// The one column that is left over, if there is just one.
std::optional<std::size_t> leftOverColumn(const ImageSet &set, const Schema &schema)
{
    if (schema.size() != set.columns.size() + 1)
        return std::nullopt;
    std::size_t column = 0;
    while (column < set.columns.size() && set.columns[column] == column)
        ++column;
    return column;
}

/// Values that look like bytes or like shares are shown on that whole scale.
ValueRange usualRange(ValueRange seen, bool bytes)
{
    if (seen.low >= 0 && seen.high <= 1)
        return {0, bytes && seen.high == 0 ? 255. : 1.};
    if (seen.low >= 0 && seen.high <= 255 && (bytes || seen.high > 127))
        return {0, 255};
    return seen;
}

void learnFromFirstImages(ImageSet &set, const Field &pixels, Job &job)
{
    const std::size_t count = std::clamp<std::size_t>(256 * KiB / set.stored.values(), 12, 256);
    ValueRange seen{HUGE_VAL, -HUGE_VAL};
    QStringList labels;
    scanImages(set, {.spans = {{0, count}}, .preview = true}, job, [&](const Image &image) {
        return [&, own = ValueRange{HUGE_VAL, -HUGE_VAL}.including(image.values),
                label = image.label] {
            seen = {std::min(seen.low, own.low), std::max(seen.high, own.high)};
            labels << label;
        };
    });
    set.range = usualRange(seen, pixels.element == Element::U8);
    set.classNames = knownClassNames(set.source->name(), labels);
}

} // namespace

ValueRange ValueRange::including(std::span<const double> values) const
{
    ValueRange wider = *this;
    for (const double value : values) {
        if ((value < wider.low || value > wider.high) && std::isfinite(value))
            wider = {std::min(wider.low, value), std::max(wider.high, value)};
    }
    return wider;
}

ImageShape ImageSet::shape() const
{
    return {transposed ? stored.width : stored.height, transposed ? stored.height : stored.width,
            stored.channels};
}

QString ImageSet::nameOf(const QString &text) const
{
    return text.isEmpty() ? tr("no label") : classNames.value(text, text);
}

QString ImageSet::titleOf(std::uint64_t row, const QString &text) const
{
    if (text.isEmpty())
        return tr("Image %1").arg(grouped(row));
    const QString title = tr("Image %1, label %2").arg(grouped(row), text);
    return nameOf(text) == text ? title : tr("%1 (%2)").arg(title, nameOf(text));
}

bool holdsImages(const Schema &schema)
{
    const std::size_t count = pixelColumns(schema, labelOf(schema, {})).size();
    return !imageColumns(schema).isEmpty() || count >= anyFlatImage
           || (count >= smallestFlatImage && (makesSquare(count) || makesSquare(count - 1)));
}

QStringList imageColumns(const Schema &schema)
{
    QStringList names;
    for (const Field &field : schema.fields) {
        if (isImageColumn(field))
            names << field.name;
    }
    return names;
}

ImageSet findImages(std::shared_ptr<Source> source, const ImageOptions &options, Job &job)
{
    const std::shared_ptr<const Schema> schema = source->schema();
    const bool transposed = options.transposed.value_or(isStoredTransposed(source->name()));
    ImageSet set{.source = std::move(source),
                 .label = labelOf(*schema, options.label),
                 .transposed = transposed};

    const QString column =
        options.column.isEmpty() ? imageColumns(*schema).value(0) : options.column;
    if (column.isEmpty()) {
        findFlatImages(set, *schema, options.shape, job);
    } else {
        set.columns = {schema->indexOf(column)};
        const Field &tensor = (*schema)[set.columns[0]];
        if (!isImageColumn(tensor))
            throw Error::wrongCall(tr("The column “%1” holds no images.").arg(column));
        set.stored = imageShapeOf(tensor.shape);
    }
    if (options.shape && options.shape->values() != set.stored.values()) {
        throw Error::wrongCall(tr("An image of %1 has %2 values, but each row has %3.")
                                   .arg(options.shape->toString(), grouped(options.shape->values()),
                                        grouped(set.stored.values())),
                               tr("Try %1.").arg(set.stored.toString()));
    }
    set.stored = options.shape.value_or(set.stored);
    if (!set.label)
        set.label = leftOverColumn(set, *schema);
    if (set.label && (*schema)[*set.label].type == Type::Tensor)
        set.label.reset();
    learnFromFirstImages(set, (*schema)[set.columns[0]], job);
    return set;
}

} // namespace riffle

#include "steps/parts.h"

namespace riffle {

Field partField(const Schema &schema)
{
    return {.name = uniqueNames(schema.names() << QStringLiteral("part")).last(),
            .type = Type::Category,
            .labels = {partNames.begin(), partNames.end()}};
}

std::optional<std::size_t> partColumn(const Schema &schema)
{
    for (std::size_t column = schema.size(); column-- > 0;) {
        if (std::ranges::equal(schema[column].labels, partNames))
            return column;
    }
    return std::nullopt;
}

void readParts(const Batch &batch, std::optional<std::size_t> column, Buffer<Part> &parts)
{
    parts.assign(batch.rows(), Part::Train);
    if (!column)
        return;
    // The names differ in length, and no branch could be predicted on a random split.
    constexpr std::array<Part, 8> byLength{Part::Train, Part::Train, Part::Train, Part::Validation,
                                           Part::Test};
    Column scratch;
    const std::string_view *names = batch.values(*column, scratch).texts.data();
    for (Part &part : parts)
        part = byLength[(names++)->size() % byLength.size()];
}

} // namespace riffle

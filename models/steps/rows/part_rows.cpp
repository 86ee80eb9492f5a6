#include "steps/rows/part_rows.h"

#include "steps/derive/derived_columns.h"
#include "steps/derive/row_selection.h"

namespace riffle {

std::shared_ptr<Source> rowsOfParts(std::shared_ptr<Source> table, const QList<Part> &parts,
                                    Job &job)
{
    const auto keep = [parts](const Batch &batch, Buffer<std::uint8_t> &marks) {
        Buffer<Part> own;
        readParts(batch, partColumn(batch.schema()), own);
        std::ranges::transform(own, marks.begin(), [&](Part part) { return parts.contains(part); });
    };
    return selectRows(std::move(table), keep, job);
}

std::shared_ptr<Source> withoutParts(std::shared_ptr<Source> table)
{
    return deriveColumns(std::move(table), [](const Schema &schema) {
        DerivedColumns columns = unchangedColumns(schema);
        if (const auto parts = partColumn(schema))
            columns.erase(columns.begin() + std::ptrdiff_t(*parts));
        return columns;
    });
}

} // namespace riffle

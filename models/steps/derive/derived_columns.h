#pragma once

#include "core/source.h"

namespace riffle {

/// One column of a step's result. Each of its cells depends on that cell's row alone.
struct DerivedColumn
{
    /// Answers as Batch::values() does, on any thread.
    using Make = std::function<const Column &(const Batch &input, Column &scratch)>;

    Field field;
    /// The input column that it stands for, as the label too. Without `make`, it is that column.
    std::optional<std::size_t> origin{};
    Make make{};
    /// It changes few of its origin's cells, and the others keep their spelling.
    bool keepsSpelling = false;
    /// It is asked for many times, so a batch makes it once.
    bool remembered = false;
    /// It becomes the schema's label or weight, whatever the input's was.
    bool isLabel = false;
    bool isWeight = false;
};

using DerivedColumns = std::vector<DerivedColumn>;

/// Every column of the schema, as it is.
DerivedColumns unchangedColumns(const Schema &schema);

/// Every column of the schema, with each of those `chosen` giving way to what `replace` returns for
/// its place in that list.
DerivedColumns replacingColumns(const Schema &schema, const std::vector<std::size_t> &chosen,
                                const std::function<DerivedColumns(std::size_t place)> &replace);

/// What a derived source's records hold.
enum class Packing : std::uint8_t { InputRecords, OwnValues };

/// The table of the columns that `plan` gives. It is asked at once, and again whenever the input
/// revises its schema, so it owns what it uses. Repeated names are made unique.
std::shared_ptr<Source> deriveColumns(std::shared_ptr<Source> input,
                                      std::function<DerivedColumns(const Schema &)> plan,
                                      Packing packing = Packing::InputRecords);

} // namespace riffle

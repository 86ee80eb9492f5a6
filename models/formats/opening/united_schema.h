#pragma once

#include "core/batch.h"

namespace riffle {

/// What was seen in the cells of a column.
struct Seen
{
    bool value = false;
    bool hugeInteger = false; ///< One that a real cannot hold.

    void look(const Column &cells);
};

/// What one part brings to a table of several.
struct PartColumns
{
    QString name;
    std::shared_ptr<const Schema> schema{};
    /// For each column. Filled only where the parts disagree on the type.
    std::vector<Seen> seen{};
};

/// The names of the columns that have different types in different parts.
QStringList disputedColumns(const std::vector<PartColumns> &parts);

/// Every column of every part, in the order of first appearance, each with the narrowest type
/// that keeps all its values. A column that is empty in a part has no say there.
Schema unitedSchema(const std::vector<PartColumns> &parts);

/// Thrown by a united batch for a cell that the united type cannot hold.
struct UnionContradicted
{
};

/// A part's batch, seen with the united columns.
class UnitedBatch final : public Batch
{
public:
    /// How the part's columns are found, and its values in the last ones, which follow from its
    /// path.
    struct Mapping
    {
        std::vector<std::optional<std::size_t>> columns;
        std::vector<std::optional<std::string>> constants;
        // Decimal commas and dates such as 01/02/2024 could mean something else beside another
        // part's cells, so they get their standard spelling.
        bool respellsNumbers = false;
        bool respellsDates = false;
    };

    UnitedBatch(std::shared_ptr<const Schema> united, const Batch &part, const Mapping &mapping,
                bool preview);

    const Column &values(std::size_t column, Column &scratch) const override;
    const Column &texts(std::size_t column, Column &scratch) const override;
    /// They hold each cell's spelling beside its value.
    Records records(Column &scratch) const override;

    static std::unique_ptr<Batch> unpack(std::shared_ptr<const Schema> united, Records records);

private:
    const Column &added(std::size_t column, Type type, Column &scratch) const;

    const Batch &m_part;
    const Mapping &m_mapping;
    bool m_preview;
};

} // namespace riffle

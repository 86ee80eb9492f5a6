#pragma once

#include "formats/csv/csv_rows.h"
#include "formats/csv/names_file.h"
#include "formats/values/type_choice.h"

namespace riffle::csv {

/// The names and types of a file's columns. A plan never changes; a better one replaces it.
struct ColumnPlan
{
    std::shared_ptr<CsvRows> rows;
    QStringList names{}; ///< Before the user's renaming.
    bool named = false;
    std::optional<ColumnNames> namesFile{};
    std::vector<TypeEvidence> evidence{};
    std::vector<TypeChoice> choices{};
    std::shared_ptr<const Schema> schema{};
    bool settled = false; ///< Every row has been found to fit.

    /// Guesses from the rows that the layout was sniffed from.
    static ColumnPlan guess(const std::shared_ptr<CsvRows> &rows, Input &input,
                            const ReadOptions &options, Job &job);
    /// The settled plan, from the evidence of every row.
    ColumnPlan surveyed(const ReadOptions &options, Job &job) const;
    /// A guess that also fits those cells of one column.
    ColumnPlan including(std::size_t column, const CellRun &cells,
                         const ReadOptions &options) const;
    /// With those columns of integers as reals.
    ColumnPlan widened(const std::vector<std::size_t> &columns) const;

private:
    void choose(const ReadOptions &options);
    TypeEvidence evidenceOf(std::size_t column, const CellRun &cells) const;
    bool vouchesFor(std::size_t column) const;
};

} // namespace riffle::csv

#pragma once

#include "checks/scan/census.h"
#include "checks/scan/correlations.h"
#include "checks/scan/row_matches.h"
#include "checks/scan/table_sample.h"

namespace riffle {

/// All that the checks learn from reading the rows, beyond the summary.
struct Evidence
{
    struct Side
    {
        std::shared_ptr<TableSample> sample{};
        std::vector<Census> census{}; ///< For each column of the training table.
    };

    Side train{};
    std::optional<Side> test{};
    RowMatches matches{};
    Correlations correlations{};
};

/// Reads each table once. With `graveOnly` and no test table, it takes just the sample.
Evidence gatherEvidence(const Subject &subject, bool graveOnly, Job &job);

} // namespace riffle

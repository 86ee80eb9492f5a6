#pragma once

#include "checks/baseline.h"
#include "checks/finding.h"
#include "checks/scan/correlations.h"

namespace riffle {

struct CheckRequest
{
    /// If a split has named each row's part, its test rows are compared with its training rows.
    std::shared_ptr<Source> table{};
    std::shared_ptr<Source> test{};
    /// When empty: the one that is marked or named as a label, or else the last if it could be one.
    QString label{};
    /// Columns that will not be trained on.
    QStringList leftOut{};
    /// The table's full summary, if there is one already.
    std::shared_ptr<const TableSummary> summary{};
    /// Only the findings that are grave, which is much quicker without test rows.
    bool graveOnly = false;
    /// The table is only some rows of a larger one, as the findings then say.
    bool isSample = false;
};

struct CheckReport
{
    QString table{};
    QString test{}; ///< Empty when there were no test rows.
    std::shared_ptr<const TableSummary> summary{};
    std::shared_ptr<const TableSample> sample{};
    QString label{};
    bool labelGuessed = false;
    QList<Finding> findings{}; ///< The worst first.
    /// Counted also where chance explains them, and they are no finding.
    std::uint64_t duplicateRows = 0;
    std::uint64_t sharedTestRows = 0;
    Correlations correlations{};
    std::optional<Baseline> baseline{};

    /// What was checked, in a sentence or two.
    QString scope() const;
    /// What `check --json` prints.
    QJsonObject toJson() const;
};

/// Looks for what would spoil training. The result is the same at any thread count and budget.
/// `onGrowth` receives the report once it has its findings, and again as the baseline learns.
CheckReport check(const CheckRequest &request, Job &job,
                  const std::function<void(const CheckReport &)> &onGrowth = {});

} // namespace riffle

#pragma once

#include "cli/program.h"

namespace riffle::test {

/// Calls riffle-cli as the Spark driver does, one task after another.
class Scheduler : public Program
{
public:
    /// The outcome of the last call, or of the first that fails. `options` go to the first.
    Outcome runJob(const QString &recipe, const QStringList &options = {}) const;
    /// All tasks of the round that `state` announces, and then their merge.
    Outcome runRound(const QJsonObject &state) const;
    Outcome task(const QString &action, const QJsonObject &state, int piece,
                 const QByteArray &input = {}) const;

    /// The parts of a CSV result as one file.
    QByteArray joinedParts(const QString &result) const;

    int attempts = 1;        ///< How often each task is run.
    QStringList resources{}; ///< Options for the tasks of odd pieces.
};

} // namespace riffle::test

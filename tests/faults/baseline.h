#pragma once

#include "faults/trial.h"

namespace riffle::test {

/// What a task does when nothing goes wrong, and so what it may leave when something does.
struct Baseline
{
    explicit Baseline(Task given);

    /// Empty if the run gave the whole new output, or kept the old one and said why in a message
    /// that has `cause`, a regular expression. Otherwise, what is wrong.
    QString complaintAbout(const Trial &trial, const Ending &ending, const QString &cause) const;

    Task task;
    Tree old;          ///< The output for the second edition.
    Tree result;       ///< The output for the first, in place of the old one.
    QStringList calls; ///< Of the run that gave the result.
    Tree fresh;        ///< The output for the first, where there was none.
    QStringList freshCalls;
};

/// Empty for an exit code and a message that tell of a failure with that cause.
QString complaintAboutMessage(const Ending &ending, const QString &cause);

/// The numbers of the calls to try a fault at: the first, middle and last of each kind, or all of
/// them if RIFFLE_EVERY_CALL is set.
QList<qsizetype> pointsAmong(const QStringList &calls);

/// Runs a check for each point, a few at a time, and returns the first complaint.
QString complaintAtAny(const QList<qsizetype> &points,
                       const std::function<QString(qsizetype)> &check);

} // namespace riffle::test

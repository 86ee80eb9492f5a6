#include "faults/baseline.h"

#include <QRegularExpression>

#include <atomic>
#include <set>
#include <thread>

namespace riffle::test {

namespace {

Ending succeeded(const Trial &trial)
{
    Ending ending = trial.run();
    if (ending.code != 0)
        qFatal("%s fails by itself: %s", qPrintable(trial.task.name), qPrintable(ending.message));
    return ending;
}

} // namespace

Baseline::Baseline(Task given)
    : task(std::move(given))
{
    const Trial earlier(task, {}, Trial::Second);
    succeeded(earlier);
    old = earlier.outputs();
    // A recipe does not depend on the content of its source.
    if (task.name == u"recipe")
        old.first().append('\n');
    const Trial first(task);
    freshCalls = succeeded(first).calls;
    fresh = first.outputs();
    const Trial later(task, old);
    calls = succeeded(later).calls;
    result = later.outputs();
}

QString Baseline::complaintAbout(const Trial &trial, const Ending &ending,
                                 const QString &cause) const
{
    if (ending.code == 0)
        return differences(trial.outputs(), result);
    const QString complaint = complaintAboutMessage(ending, cause);
    return complaint.isEmpty() ? differences(trial.outputs(), old) : complaint;
}

QString complaintAboutMessage(const Ending &ending, const QString &cause)
{
    const bool isClear = ending.message.contains(QRegularExpression(cause))
                         && !ending.message.contains(".riffle-")
                         && !ending.message.contains("Sanitizer");
    if (isClear && QList{1, 2, 130}.contains(ending.code))
        return {};
    return QStringLiteral("ended with %1 and said: %2")
        .arg(ending.code)
        .arg(ending.message.right(600));
}

QList<qsizetype> pointsAmong(const QStringList &calls)
{
    QMap<QString, QList<qsizetype>> byKind;
    for (qsizetype at = 0; at < calls.size(); ++at)
        byKind[calls[at]] << at + 1;
    std::set<qsizetype> points;
    for (const QList<qsizetype> &numbers : std::as_const(byKind)) {
        points.insert({numbers.first(), numbers[numbers.size() / 2], numbers.last()});
        if (qEnvironmentVariableIsSet("RIFFLE_EVERY_CALL"))
            points.insert(numbers.begin(), numbers.end());
    }
    return {points.begin(), points.end()};
}

QString complaintAtAny(const QList<qsizetype> &points,
                       const std::function<QString(qsizetype)> &check)
{
    if (points.isEmpty())
        return "there is no point to try";
    std::vector<QString> complaints(points.size());
    std::atomic<qsizetype> next = 0;
    std::array<std::thread, 8> threads;
    for (std::thread &thread : threads) {
        thread = std::thread([&] {
            for (qsizetype i = next++; i < points.size(); i = next++)
                complaints[i] = check(points[i]);
        });
    }
    std::ranges::for_each(threads, &std::thread::join);
    for (qsizetype i = 0; i < points.size(); ++i) {
        if (!complaints[i].isEmpty())
            return QStringLiteral("at %1: %2").arg(points[i]).arg(complaints[i]);
    }
    return {};
}

} // namespace riffle::test

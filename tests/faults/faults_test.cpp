#include "faults/baseline.h"
#include "support/packing.h"
#include "support/suite.h"

#include <QRegularExpression>
#include <QThread>

#include <csignal>
#include <unistd.h>

using namespace riffle;
using namespace riffle::test;

#define VERIFY_NO_COMPLAINT(complaint)                                                             \
    do {                                                                                           \
        const QString &found = (complaint);                                                        \
        QVERIFY2(found.isEmpty(), qUtf8Printable(found));                                          \
    } while (false)

class FaultsTest : public QObject
{
    Q_OBJECT

    std::vector<std::optional<Baseline>> m_baselines;
    QStringList m_writers;
    QStringList m_spillers;
    QStringList m_readers;

    static void addRows(const QStringList &names)
    {
        QTest::addColumn<QString>("name");
        for (const QString &name : names)
            QTest::newRow(qPrintable(name)) << name;
    }

    static QList<qsizetype> numbersBelow(qsizetype count)
    {
        QList<qsizetype> numbers(count);
        std::iota(numbers.begin(), numbers.end(), 0);
        return numbers;
    }

    const Baseline &baselineOfRow() const
    {
        QFETCH(QString, name);
        return **std::ranges::find(m_baselines, name,
                                   [](const auto &one) { return one->task.name; });
    }

    static QString complaintAfterKill(const Baseline &baseline, const Tree &old, Fault fault);
    static QString complaintAfterChange(const Baseline &baseline, const Fault &fault);

private slots:
    void initTestCase();

    void aFullDisk_data() { addRows(m_writers + m_spillers); }
    void aFullDisk();
    void aFullDiskPastThePageCache_data() { addRows({"out.csv", "out.h5"}); }
    void aFullDiskPastThePageCache();
    void aReadOnlyFolder_data() { addRows(m_writers + m_spillers); }
    void aReadOnlyFolder();
    void aKill_data() { addRows(m_writers + m_spillers); }
    void aKill();
    void aCancel_data() { addRows(m_writers + m_spillers); }
    void aCancel();
    void aClosedPipe_data() { addRows(m_writers + m_spillers); }
    void aClosedPipe();
    void anInputThatChanges_data()
    {
        addRows((m_writers + m_spillers + m_readers).filter(QRegularExpression("^(?!pipe$)")));
    }
    void anInputThatChanges();
    void anOutputThatIsAnInput_data() { addRows(m_writers + m_spillers); }
    void anOutputThatIsAnInput();
    void twoCopiesAtOnce_data() { addRows(m_writers + m_spillers); }
    void twoCopiesAtOnce();
    void fewDescriptors_data() { addRows(m_writers + m_spillers); }
    void fewDescriptors();
    void oddNames_data() { addRows(m_writers + m_spillers + m_readers); }
    void oddNames();
    void namesThatAreNotUtf8();
};

void FaultsTest::initTestCase()
{
    QList<Task> tasks;
    const auto add = [&](const QList<Task> &more, QStringList &names) {
        tasks << more;
        std::ranges::transform(more, std::back_inserter(names), &Task::name);
    };
    add(writingTasks(), m_writers);
    add(readingTasks(), m_readers);
    add(spoolingTasks(), m_spillers);
    for (const Task &task : stepTasks()) {
        const Ending ending = Trial(task).run();
        QVERIFY2(ending.code == 0, qUtf8Printable(task.name + ": " + ending.message));
        if (!ending.calls.isEmpty())
            add({task}, m_spillers);
    }
    for (const char *step : {"shuffle", "sort", "remove-duplicates", "join"})
        QVERIFY2(m_spillers.contains(step), step);

    m_baselines.resize(tasks.size());
    VERIFY_NO_COMPLAINT(complaintAtAny(numbersBelow(tasks.size()), [&](qsizetype at) {
        const Baseline &baseline = m_baselines[at].emplace(tasks.at(at));
        return baseline.old == baseline.result ? QString(baseline.task.name + " ignores its input")
                                               : QString();
    }));
}

void FaultsTest::aFullDisk()
{
    const Baseline &baseline = baselineOfRow();
    std::atomic<bool> anyFailed = false;
    VERIFY_NO_COMPLAINT(complaintAtAny(pointsAmong(baseline.calls), [&](qsizetype at) {
        const Trial trial(baseline.task, baseline.old);
        const Ending ending = trial.run({.at = at});
        if (ending.code != 0)
            anyFailed = true;
        return baseline.complaintAbout(trial, ending, "Free some space");
    }));
    QCOMPARE(anyFailed, !baseline.task.spillIsOptional);
}

/// After its first megabytes, a file is written by a thread of its own.
void FaultsTest::aFullDiskPastThePageCache()
{
    QFETCH(QString, name);
    const Task task{name, {"sample", "--rows", "300000", "-o", "OUT"}, "unused", name, {}};
    const Tree old{{name, "old"}};
    const Trial undisturbed(task, old);
    const qsizetype lastWrite = undisturbed.run().calls.lastIndexOf("write") + 1;
    QVERIFY(QFileInfo(undisturbed.pathOf(name)).size() > 12 << 20);
    VERIFY_NO_COMPLAINT(complaintAtAny({lastWrite - 1, lastWrite}, [&](qsizetype at) {
        const Trial trial(task, old);
        const Ending ending = trial.run({.at = at});
        if (ending.code == 0)
            return differences(trial.outputs(), undisturbed.outputs());
        return complaintAboutMessage(ending, "Free some space") + differences(trial.outputs(), old);
    }));
}

void FaultsTest::aReadOnlyFolder()
{
    const Baseline &baseline = baselineOfRow();
    const Trial trial(baseline.task, baseline.old);
    const QStringList folders =
        baseline.task.spills ? QStringList{trial.spillFolder()}
                             : QStringList{trial.pathOf({}), trial.pathOf(trial.task.output)};
    for (const QString &folder : folders) {
        if (QFileInfo(folder).isDir())
            QVERIFY(QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner));
    }
    const Ending ending = trial.run();
    VERIFY_NO_COMPLAINT(baseline.complaintAbout(trial, ending, "Check its permissions"));
    QCOMPARE(ending.code, baseline.task.spillIsOptional ? 0 : 1);
}

QString FaultsTest::complaintAfterKill(const Baseline &baseline, const Tree &old, Fault fault)
{
    const Trial trial(baseline.task, old);
    fault.command = "kill -KILL $RIFFLE_PID";
    if (const Ending ending = trial.run(fault);
        ending.calls.size() >= fault.at && ending.code != -SIGKILL)
        return "it was not killed";
    // SQLite undoes an unfinished import when the database is next read, and may keep the journal
    // until it is next written.
    if (const QString database = trial.pathOf(trial.task.output);
        QFile::exists(database + "-journal")) {
        outputOf({RIFFLE_CLI, "info", database});
        outputOf({"sqlite3", database, "BEGIN; CREATE TABLE x(y); ROLLBACK"});
    }

    const Tree &result = old.isEmpty() ? baseline.fresh : baseline.result;
    // What cleans up is a process of its own.
    for (const QDeadlineTimer patience(20'000);; QThread::msleep(2)) {
        const Tree left = trial.outputs();
        if (left == old || left == result)
            return {};
        if (patience.hasExpired())
            return differences(left, old);
    }
}

void FaultsTest::aKill()
{
    const Baseline &baseline = baselineOfRow();
    VERIFY_NO_COMPLAINT(complaintAtAny(pointsAmong(baseline.calls), [&](qsizetype at) {
        return complaintAfterKill(baseline, baseline.old, {.at = at});
    }));
    // With no old output, and where every file needs a name.
    const qsizetype lastWrite = baseline.freshCalls.lastIndexOf("write") + 1;
    VERIFY_NO_COMPLAINT(complaintAfterKill(baseline, {}, {.at = lastWrite, .withoutProc = true}));
}

void FaultsTest::aCancel()
{
    const Baseline &baseline = baselineOfRow();
    VERIFY_NO_COMPLAINT(complaintAtAny(pointsAmong(baseline.calls), [&](qsizetype at) {
        const Trial trial(baseline.task, baseline.old);
        // The job hears of the signal within a twentieth of a second.
        const Ending ending = trial.run({at, "kill -INT $RIFFLE_PID; sleep 0.07"});
        return baseline.complaintAbout(trial, ending, "Interrupted");
    }));
}

void FaultsTest::aClosedPipe()
{
    constexpr int descriptor = 99;
    const Baseline &baseline = baselineOfRow();

    // The report's reader is gone: that ends the program like any filter, and harms no output.
    const Trial reporting(baseline.task, baseline.old);
    const Ending reported = reporting.run({.closedPipe = STDOUT_FILENO});
    QVERIFY2(reported.code == -SIGPIPE || reported.code == 0, qUtf8Printable(reported.message));
    QTRY_VERIFY(reporting.outputs() == baseline.result || reporting.outputs() == baseline.old);

    const Trial writing(baseline.task);
    QVERIFY(
        QFile::link("/dev/fd/" + QString::number(descriptor), writing.pathOf(writing.task.output)));
    VERIFY_NO_COMPLAINT(
        complaintAboutMessage(writing.run({.closedPipe = descriptor}), "pipe|folder|exists"));
    QCOMPARE(writing.outputs().keys(), {writing.task.output});
}

QString FaultsTest::complaintAfterChange(const Baseline &baseline, const Fault &fault)
{
    const Trial trial(baseline.task, baseline.old);
    trial.write("../second", trial.task.editions[Trial::Second]);
    const Ending ending = trial.run(fault);
    const QString cause = QRegularExpression::escape(trial.task.input);
    QString complaint = baseline.complaintAbout(trial, ending, cause);
    if (complaint.isEmpty() || ending.code != 0)
        return complaint;

    // The change may have come before the table was opened, while its kind was being found out.
    Task changed = baseline.task;
    changed.editions[Trial::First] = contentOf(trial.pathOf(changed.input));
    const Trial afterwards(changed, baseline.old);
    return afterwards.run().code == 0 ? differences(trial.outputs(), afterwards.outputs())
                                      : complaint;
}

void FaultsTest::anInputThatChanges()
{
    const Baseline &baseline = baselineOfRow();
    const QStringList reads = Trial(baseline.task, baseline.old).run({.countsReads = true}).calls;
    const QString input = baseline.task.input;
    const QStringList changes{
        QStringLiteral("truncate -s %1 %2").arg(baseline.task.editions[0].size() / 2).arg(input),
        "sleep 0.01; cp ../second " + input, "mv ../second " + input, "rm " + input};
    // Readers meet each change at several points, and the others at their last read.
    const QList<qsizetype> points = m_readers.contains(baseline.task.name)
                                        ? pointsAmong(reads) << reads.size() * 3 / 4
                                        : QList<qsizetype>{reads.size()};
    const QList<qsizetype> cases = numbersBelow(points.size() * changes.size());
    VERIFY_NO_COMPLAINT(complaintAtAny(cases, [&](qsizetype number) {
        const Fault fault{points[number / changes.size()], changes[number % changes.size()], true};
        const QString complaint = complaintAfterChange(baseline, fault);
        return complaint.isEmpty() ? complaint
                                   : QStringLiteral("“%1” at read %2: %3")
                                         .arg(fault.command)
                                         .arg(fault.at)
                                         .arg(complaint);
    }));
}

void FaultsTest::anOutputThatIsAnInput()
{
    const Baseline &baseline = baselineOfRow();
    const QStringList files = baseline.result.keys().filter(QRegularExpression("[^/]$"));
    const QString &taken = files.last();
    const QStringList ways{"mv", "ln", "ln -sr"};
    VERIFY_NO_COMPLAINT(complaintAtAny({0, 1, 2}, [&](qsizetype way) -> QString {
        Trial trial(baseline.task, {{taken, {}}});
        outputOf(ways[way].split(u' ') << "-f" << trial.task.input << taken, {}, trial.pathOf({}));
        if (!QFile::exists(trial.pathOf(trial.task.input)))
            trial.task.input = taken;
        // Nobody can tell where the bytes in a pipe come from.
        if (!trial.task.arguments.contains("IN"))
            trial.task.arguments.replace(trial.task.arguments.indexOf("-"), "IN");
        const Tree before = trial.outputs();
        const QString complaint = complaintAboutMessage(trial.run(), "is an input|in the way");
        if (contentOf(trial.pathOf(trial.task.input)) != trial.task.editions[Trial::First])
            return "the input was changed";
        return complaint + differences(trial.outputs(), before);
    }));
}

void FaultsTest::twoCopiesAtOnce()
{
    const Baseline &baseline = baselineOfRow();

    // Another copy starts and ends while this one writes. Neither was told to replace anything.
    const Trial overtaken(baseline.task);
    const qsizetype firstWrite = baseline.freshCalls.indexOf("write") + 1;
    const Ending ending = overtaken.run({firstWrite, overtaken.commandLine()});
    VERIFY_NO_COMPLAINT(complaintAboutMessage(ending, "exists|meanwhile"));
    VERIFY_NO_COMPLAINT(differences(overtaken.outputs(), baseline.fresh));

    // Three replace the old output side by side.
    const Trial shared(baseline.task, baseline.old);
    VERIFY_NO_COMPLAINT(complaintAtAny({1, 2, 3}, [&](qsizetype) {
        const Ending one = shared.run();
        return one.code == 0 ? QString() : complaintAboutMessage(one, "in use|using it");
    }));
    QCOMPARE(shared.outputs().keys(), baseline.result.keys());
    // A database counts the times that it was changed.
    if (baseline.task.name != u"import")
        VERIFY_NO_COMPLAINT(differences(shared.outputs(), baseline.result));
}

void FaultsTest::fewDescriptors()
{
    constexpr int enough = 24;
    const Baseline &baseline = baselineOfRow();
    const Trial trial(baseline.task, baseline.old);
    for (int limit = 4;; ++limit) {
        const Ending ending = trial.run({.openFiles = limit});
        const QString complaint = baseline.complaintAbout(trial, ending, "open files");
        QVERIFY2(complaint.isEmpty(), qUtf8Printable(QString::number(limit) + ": " + complaint));
        if (ending.code == 0)
            break;
        QVERIFY(limit < enough);
    }
}

void FaultsTest::oddNames()
{
    const Baseline &baseline = baselineOfRow();
    const QStringList prefixes{":colon", "./-a 'b\" %1 $(c) *?[d] #é😀\\\n", QString(236, u'x')};
    VERIFY_NO_COMPLAINT(complaintAtAny({0, 1, 2}, [&](qsizetype which) -> QString {
        Task task = baseline.task;
        task.input.prepend(prefixes[which]);
        task.output.prepend(prefixes[which]);
        const Trial trial(task);
        if (const Ending ending = trial.run(); ending.code != 0)
            return "it failed: " + ending.message;
        const bool whole = QFileInfo::exists(trial.pathOf(task.output))
                           && trial.outputs().size() == baseline.result.size();
        return whole ? QString() : "it left " + trial.outputs().keys().join(", ");
    }));
}

/// Qt cannot spell them, and would use another name or pass the file over.
void FaultsTest::namesThatAreNotUtf8()
{
    const Folder folder;
    folder.write("parts/a.csv", "k,v\n1,2\n");
    const auto said = [&](const QString &script) {
        const QString whole =
            "odd=$(printf 'caf\\351.csv'); " + script + " 2>&1; echo \"code $?\"; rm -f parts/$odd";
        return QString::fromUtf8(outputOf({"sh", "-c", whole, RIFFLE_CLI}, {}, folder.path()));
    };
    for (const char *script :
         {R"("$0" convert parts/a.csv -o $odd)",
          R"(cp parts/a.csv parts/$odd; "$0" convert parts -o out.csv)",
          R"(cp parts/a.csv parts/$odd; "$0" convert 'parts/*.csv' -o out.csv)"}) {
        const QString message = said(script);
        VERIFY_CONTAINS(message, "not UTF-8");
        QVERIFY(!message.contains("code 0"));
        QCOMPARE(folder.entries(), {"parts"});
    }
}

RIFFLE_TEST(FaultsTest)
#include "faults_test.moc"

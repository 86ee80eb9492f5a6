#include "faults/trial.h"

#include <QDirIterator>
#include <QProcess>

#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace riffle::test {

namespace {

void limitChild(const Fault &fault)
{
    std::signal(SIGPIPE, SIG_DFL);
    // CTest hands down descriptors of its own, which would count against the limit.
    ::close_range(STDERR_FILENO + 1, UINT_MAX, CLOSE_RANGE_CLOEXEC);
    if (std::array<int, 2> ends{}; fault.closedPipe != 0 && ::pipe(ends.data()) == 0) {
        ::close(ends[0]);
        ::dup2(ends[1], fault.closedPipe);
    }
    if (const rlimit limit{rlim_t(fault.openFiles), rlim_t(fault.openFiles)}; fault.openFiles != 0)
        ::setrlimit(RLIMIT_NOFILE, &limit);
}

} // namespace

Trial::Trial(Task given, const Tree &old, Edition edition)
    : task(std::move(given))
    , m_edition(edition)
{
    QDir(m_root.path()).mkdir("spill");
    write(task.input, task.editions[edition]);
    for (const Tree &files : {task.otherInputs, old}) {
        for (const auto &[name, content] : files.asKeyValueRange()) {
            if (!name.endsWith(u'/'))
                write(name, content);
        }
    }
    if (!old.isEmpty())
        task.arguments << "--force";
}

Trial::~Trial()
{
    constexpr auto all = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
    for (const QString &folder : {pathOf({}), pathOf(task.output), spillFolder()})
        QFile::setPermissions(folder, all);
}

void Trial::write(const QString &name, const QByteArray &content) const
{
    m_root.write("work/" + name, content);
}

QStringList Trial::arguments() const
{
    QStringList given = task.arguments + QStringList{"--threads", "2", "--temp", spillFolder()};
    for (QString &word : given)
        word = word == u"IN" ? task.input : word == u"OUT" ? task.output : word;
    return given;
}

QString Trial::commandLine() const
{
    return "'" RIFFLE_CLI "' '" + arguments().join("' '") + "' < '" + task.input + u'\'';
}

Ending Trial::run(const Fault &fault) const
{
    const QString log = m_root.filePath("calls");
    const bool inSpill = task.spills && !fault.countsReads;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    const auto setIf = [&](bool wanted, const char *name, const QString &value) {
        if (wanted)
            environment.insert(name, value);
    };
    environment.insert("LC_ALL", "C.UTF-8");
    environment.insert("TMPDIR", spillFolder());
    environment.insert("XDG_CACHE_HOME", m_root.filePath("cache"));
    environment.insert("LD_PRELOAD", RIFFLE_INJECTOR);
    environment.insert("FAULT_FOLDER", QDir(inSpill ? spillFolder() : pathOf({})).canonicalPath());
    setIf(fault.openFiles == 0, "FAULT_LOG", log);
    setIf(fault.at != 0, "FAULT_AT", QString::number(fault.at));
    setIf(!fault.command.isEmpty(), "FAULT_COMMAND", fault.command);
    setIf(fault.countsReads, "FAULT_READS", "1");
    setIf(fault.withoutProc, "FAULT_NO_PROC", "1");
    // LeakSanitizer needs descriptors of its own.
    setIf(fault.openFiles != 0, "LSAN_OPTIONS", "detect_leaks=0");

    QFile::remove(log);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(pathOf({}));
    process.setStandardOutputFile(QProcess::nullDevice());
    if (fault.openFiles != 0 || fault.closedPipe != 0)
        process.setChildProcessModifier([&] { limitChild(fault); });
    process.start(RIFFLE_CLI, arguments());
    if (!task.arguments.contains("IN"))
        process.write(task.editions[m_edition]);
    process.closeWriteChannel();
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -process.exitCode(),
            QString::fromUtf8(process.readAllStandardError()),
            QString::fromUtf8(contentOf(log)).split(u' ', Qt::SkipEmptyParts)};
}

Tree Trial::outputs() const
{
    Tree tree;
    const QDir work(pathOf({}));
    for (const QString &folder : {work.path(), spillFolder()}) {
        for (QDirIterator entries(
                 folder, QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                 QDirIterator::Subdirectories);
             entries.hasNext();) {
            const QFileInfo entry = entries.nextFileInfo();
            const QString name = work.relativeFilePath(entry.filePath());
            if (entry.isDir())
                tree.insert(name + u'/', {});
            else if (name != QDir::cleanPath(task.input) && !task.otherInputs.contains(name))
                tree.insert(name, contentOf(entry.filePath()));
        }
    }
    return tree;
}

QString differences(const Tree &actual, const Tree &expected)
{
    QStringList found;
    for (const auto &[name, content] : actual.asKeyValueRange()) {
        if (!expected.contains(name))
            found << name + " is left over";
        else if (expected[name] != content)
            found << name + " differs";
    }
    for (const QString &name : expected.keys()) {
        if (!actual.contains(name))
            found << name + " is missing";
    }
    return found.join(u", ");
}

} // namespace riffle::test

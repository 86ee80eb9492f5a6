#pragma once

#include "faults/tasks.h"
#include "support/files.h"

namespace riffle::test {

/// What goes wrong in a run. See injector.c for the first four.
struct Fault
{
    qsizetype at = 0;  ///< The number of a call, from 1; with 0, nothing happens at any.
    QString command{}; ///< Without one, the disk fills up.
    bool countsReads = false;
    bool withoutProc = false;
    int openFiles = 0;  ///< The limit on them, if not 0.
    int closedPipe = 0; ///< The descriptor that is a pipe with no reader, if not 0.
};

/// How a run ended.
struct Ending
{
    int code = 0; ///< The exit code, or minus the signal.
    QString message;
    QStringList calls; ///< Those that the injector counted.
};

/// A task's inputs in a folder of their own, where it can be run.
class Trial
{
public:
    enum Edition : std::uint8_t { First, Second };

    /// `old` is there beforehand, and the task is then told to replace it.
    explicit Trial(Task task, const Tree &old = {}, Edition edition = First);
    ~Trial();

    Ending run(const Fault &fault = {}) const;
    /// For a shell, in the working folder.
    QString commandLine() const;

    QString pathOf(const QString &name) const { return m_root.filePath("work/" + name); }
    QString spillFolder() const { return m_root.filePath("spill"); }
    void write(const QString &name, const QByteArray &content) const;
    /// All that is in the working folder and the temporary ones, but for the inputs.
    Tree outputs() const;

    Task task;

private:
    QStringList arguments() const;

    Folder m_root;
    Edition m_edition;
};

/// "a.csv differs, b.tmp is left over"; empty when the trees are equal.
QString differences(const Tree &actual, const Tree &expected);

} // namespace riffle::test

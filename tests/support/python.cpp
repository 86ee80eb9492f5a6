#include "support/python.h"

#include <QProcess>

#include <stdexcept>

namespace riffle::test {

QString runPython(const QString &folder, const QString &script)
{
    QProcess python;
    python.setWorkingDirectory(folder);
    python.start(qEnvironmentVariable("RIFFLE_PYTHON", QStringLiteral("/usr/bin/python3")),
                 {"-X", "utf8", "-c", script});
    if (!python.waitForFinished(-1) || python.exitStatus() != QProcess::NormalExit
        || python.exitCode() != 0)
        throw std::runtime_error("Python failed: " + python.readAllStandardError().toStdString());
    return QString::fromUtf8(python.readAllStandardOutput()).trimmed();
}

} // namespace riffle::test

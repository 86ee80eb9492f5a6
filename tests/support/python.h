#pragma once

#include <QString>

namespace riffle::test {

/// Runs a script in `folder`, with the system's Python and its packages, and returns what it
/// printed, trimmed. A script that fails throws its traceback, which fails the test.
QString runPython(const QString &folder, const QString &script);

} // namespace riffle::test

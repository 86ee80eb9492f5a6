#pragma once

#include <QVariant>

namespace riffle {

/// Reads what NumPy puts in a header: dictionaries with text keys, lists and tuples (both as
/// lists), strings, whole numbers, True and False. Invalid for anything else; nothing is evaluated.
QVariant parsePythonLiteral(QStringView text);

/// The text as a Python string, in ASCII.
std::string pythonString(const QString &text);

} // namespace riffle

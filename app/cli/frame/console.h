#pragma once

#include "core/error.h"

#include <QJsonValue>
#include <QStringList>

#include <string_view>

namespace riffle::cli {

/// Results go to standard output. These calls take the progress bar out of the way first.
void print(std::string_view utf8);
void printLine(const QString &line);
/// An object or an array. Integers given as qint64 keep every digit.
void printJson(const QJsonValue &json);
/// Lines up the cells, to the right in the columns that `alignRight` marks.
void printTable(const QList<QStringList> &rows, const QList<bool> &alignRight = {});

/// Text from a file with its control characters spelled out, so that it stays on one line and
/// cannot steer the terminal. printTable() does this itself.
QString printable(const QString &text);

/// Everything else goes to standard error.
void tell(const QString &line);
/// Each note, and its fixes as the flags that would apply them.
void tell(const QList<Note> &notes);
void tell(const Error &error);

/// Shows a line on standard error until the next one, or any other output, replaces it.
void showStatus(const QString &line);

} // namespace riffle::cli

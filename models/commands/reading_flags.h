#pragma once

#include "formats/read_options.h"

#include <span>

namespace riffle {

/// The value of `option` as a number from 0 up. Anything else is a wrong call.
std::uint64_t wholeNumber(const QString &option, const QString &text);

/// One read option on the command line.
struct ReadingFlag
{
    enum Kind : std::uint8_t { Single, Repeated, ForColumn, On, Off };

    const char *key; ///< In ReadOptions::toJson(), or in one of its columns.
    const char *name;
    Kind kind;
    const char *value;
    /// Turns the flag's value into what ReadOptions::toJson() would hold. Null if it takes none.
    QJsonValue (*parse)(const QString &flag, const QString &value);
    const char *help;
};

std::span<const ReadingFlag> readingFlags();

/// What one use of the flag changes, for ReadOptions::with(). A bad value is a wrong call.
QJsonObject changeBy(const ReadingFlag &flag, const QString &value = {});

/// The flags that make such a change, as one would type them in a shell.
QString flagsFor(const QJsonObject &change);

/// False where a column's name holds the comma or the equals sign that a flag is split at.
bool flagsCanSay(const ReadOptions &options);

} // namespace riffle

#pragma once

#include "core/error.h"

#include <QByteArray>
#include <QTemporaryDir>
#include <QTest>

#include <functional>
#include <optional>

namespace riffle::test {

/// A folder that is removed with its content.
class Folder : public QTemporaryDir
{
public:
    /// Writes a file, and any folders above it, and returns its path.
    QString write(const QString &name, const QByteArray &content) const;
    /// Everything in the folder, hidden files too, by name.
    QStringList entries() const;
};

QByteArray contentOf(const QString &path);

/// The path of a public data file, or an empty string where the data folder is absent.
QString realData(const QString &name);

/// The error that `action` throws, if any.
std::optional<Error> errorFrom(const std::function<void()> &action);
/// Its whole message, or an empty string.
QString messageFrom(const std::function<void()> &action);

} // namespace riffle::test

#define REQUIRE_REAL_DATA()                                                                        \
    if (riffle::test::realData(QString()).isEmpty())                                               \
    QSKIP("The public data files are absent: set RIFFLE_REAL_DATA to their folder.")

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString &wholeText = (text);                                                         \
        QVERIFY2(wholeText.contains(QString(part)), qUtf8Printable(wholeText));                    \
    } while (false)

#pragma once

#include <QByteArray>
#include <QList>
#include <QStringList>

namespace riffle::test {

/// What a program prints for that input. A failure of the program ends the test run.
QByteArray outputOf(const QStringList &command, const QByteArray &input = {},
                    const QString &folder = {});

QByteArray gzipped(const QByteArray &content);

/// Names and contents.
using Files = QList<std::pair<QString, QByteArray>>;

/// Made by Python's zipfile and tarfile, which take any name. The method is "STORED", "DEFLATED",
/// "BZIP2" or "LZMA".
QByteArray zipped(const Files &files, const QString &method = QStringLiteral("DEFLATED"));
QByteArray tarred(const Files &files);

/// Lines of seeded numbers, of about that size.
QByteArray numberLines(qsizetype size);

} // namespace riffle::test

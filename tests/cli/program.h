#pragma once

#include "support/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace riffle::test {

struct Outcome
{
    int code = -1; ///< -1 when the program did not exit by itself.
    QByteArray out;
    QString err;

    QJsonObject object() const { return QJsonDocument::fromJson(out).object(); }
    QJsonArray array() const { return QJsonDocument::fromJson(out).array(); }
};

/// The real riffle-cli, run in a folder of its own.
class Program
{
public:
    Outcome run(const QStringList &arguments, const QByteArray &input = {}) const;
    void start(QProcess &process, const QStringList &arguments) const;
    QByteArray read(const QString &name) const { return contentOf(folder.filePath(name)); }

    Folder folder;
};

/// JSON written in a test, where single quotes stand for double ones.
inline QJsonArray jsonArray(QByteArray text)
{
    return QJsonDocument::fromJson(text.replace('\'', '"')).array();
}

} // namespace riffle::test

#define VERIFY_SUCCESS(outcome)                                                                    \
    do {                                                                                           \
        const riffle::test::Outcome &finished = (outcome);                                         \
        QVERIFY2(finished.code == 0, qUtf8Printable(finished.err));                                \
    } while (false)

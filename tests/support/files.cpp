#include "support/files.h"

#include <QDir>
#include <QFile>

namespace riffle::test {

QString Folder::write(const QString &name, const QByteArray &content) const
{
    QFile file(filePath(name));
    QFileInfo(file).dir().mkpath(QStringLiteral("."));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

QStringList Folder::entries() const
{
    return QDir(path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

QByteArray contentOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString realData(const QString &name)
{
    const QDir folder(qEnvironmentVariable("RIFFLE_REAL_DATA",
                                           QStringLiteral(RIFFLE_SOURCE_DIR "/../shared/data")));
    return folder.exists() ? QDir::cleanPath(folder.absoluteFilePath(name)) : QString();
}

std::optional<Error> errorFrom(const std::function<void()> &action)
{
    try {
        action();
    } catch (const Error &error) {
        return error;
    }
    return std::nullopt;
}

QString messageFrom(const std::function<void()> &action)
{
    const std::optional<Error> error = errorFrom(action);
    return error ? error->message() : QString();
}

} // namespace riffle::test

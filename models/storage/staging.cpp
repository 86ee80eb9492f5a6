#include "storage/staging.h"

#include "core/error.h"
#include "core/wording.h"
#include "storage/file.h"

namespace riffle {

namespace {

/// On the target's own disk, so that renaming is all it takes.
QString hiddenPattern(const QString &target)
{
    const QFileInfo info(target);
    return QDir(info.isDir() ? target : info.path()).filePath(QStringLiteral(".riffle-XXXXXX"));
}

void moveTo(const QString &from, const QString &to, bool overwrite)
{
    if (!File::rename(from, to, overwrite))
        throw Error({.file = to}, tr("It appeared while the export ran."),
                    tr("Choose another name."));
}

} // namespace

Staging::Staging(const QString &target)
    : m_target(QDir::cleanPath(QFileInfo(target).absoluteFilePath()))
    , m_hidden(hiddenPattern(m_target))
{
    if (!m_hidden.isValid() || !QDir().mkdir(folder().path())) {
        throw Error({.file = target},
                    tr("Nothing can be written there: %1.").arg(m_hidden.errorString()),
                    tr("Choose a place in a folder that exists and that you may write to."));
    }
}

void Staging::commit(const QStringList &files, const QStringList &outdated, bool overwrite)
{
    QDir target(m_target);
    if (!target.exists()) {
        moveTo(folder().path(), m_target, false);
        File::syncFolder(QFileInfo(m_target).path());
        return;
    }
    for (const QString &file : outdated) {
        target.remove(file);
        if (file.contains(u'/'))
            target.rmdir(QFileInfo(file).path());
    }
    for (const QString &file : files) {
        target.mkpath(QFileInfo(file).path());
        moveTo(folder().filePath(file), target.filePath(file), overwrite);
    }
    File::syncFolder(m_target);
}

} // namespace riffle

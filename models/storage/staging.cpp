#include "storage/staging.h"

#include "core/error.h"
#include "core/wording.h"
#include "storage/system/file_names.h"
#include "storage/system/renames.h"

#include <QSet>

namespace riffle {

namespace {

bool isTaken(const QFileInfo &name)
{
    return name.exists() || name.isSymLink();
}

QString nearestThatExists(const QString &path)
{
    const QFileInfo info(path);
    return isTaken(info) || info.path() == path ? path : nearestThatExists(info.path());
}

/// The first folder on the way from `base` to `file` that is not there yet, or else the file.
QString firstNewPart(const QDir &base, const QString &file)
{
    for (qsizetype end = file.indexOf(u'/'); end >= 0; end = file.indexOf(u'/', end + 1)) {
        if (!QFileInfo::exists(base.path() + u'/' + file.first(end)))
            return file.first(end);
    }
    return file;
}

} // namespace

Staging::Staging(const QString &target)
    : m_target(QDir::cleanPath(target))
    , m_base(nearestThatExists(m_target))
    , m_way(m_base.relativeFilePath(QFileInfo(m_target).absoluteFilePath()))
    , m_hidden(m_base.path())
    , m_staged(QDir::cleanPath(m_hidden.path() + "/new/" + m_way))
{
    createFolders(m_staged);
}

bool Staging::holds(const QString &path)
{
    const qsizetype hidden = path.lastIndexOf(u".riffle-");
    return hidden >= 0 && path.sliced(hidden).section(u'/', 1, 1) == u"new";
}

File Staging::create(const QString &file) const
{
    const QString path = m_staged + u'/' + file;
    if (file.contains(u'/'))
        createFolders(QFileInfo(path).path());
    return File::create(path, path);
}

void Staging::requireRoomFor(const QString &file, bool overwrite) const
{
    const QFileInfo there(m_target + u'/' + file);
    if (there.isDir() && !there.isSymLink()) {
        throw Error({.file = there.filePath()}, tr("This folder is in the way of a file."),
                    tr("Move it away, or choose another folder."));
    }
    if (!overwrite && isTaken(there)) {
        throw Error({.file = there.filePath()}, tr("The file already exists."),
                    tr("Choose another folder, or replace its files (--force)."));
    }
}

void Staging::commit(const QStringList &files, const QStringList &outdated, bool overwrite)
{
    QSet<QString> folders;
    for (const QString &file : files)
        folders << QFileInfo(m_staged + u'/' + file).path();
    std::ranges::for_each(folders, File::syncFolder);

    Renames renames(m_base.path());
    for (const QString &file : files)
        requireRoomFor(file, overwrite);

    QSet<QString> setAside;
    for (const QString &file : outdated + files) {
        const QFileInfo old(m_target + u'/' + file);
        if ((old.isFile() || old.isSymLink()) && !setAside.contains(file)) {
            renames.add(old.filePath(), m_hidden.path() + u'/' + QString::number(setAside.size()));
            setAside << file;
        }
    }
    QSet<QString> moved;
    for (const QString &file : files) {
        const QString part = firstNewPart(m_base, QDir::cleanPath("./" + m_way + u'/' + file));
        if (!moved.contains(part))
            renames.add(m_hidden.path() + "/new/" + part, m_base.path() + u'/' + part);
        moved << part;
    }
    renames.carryOut();

    for (const QString &file : outdated) {
        if (file.contains(u'/'))
            QDir(m_target).rmdir(QFileInfo(file).path());
    }
    File::syncFolder(m_base.path());
}

} // namespace riffle

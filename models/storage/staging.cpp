#include "storage/staging.h"

#include "core/wording.h"
#include "storage/system/renames.h"

#include <QRegularExpression>
#include <QSet>

#include <filesystem>

namespace riffle {

namespace {

bool isTaken(const QFileInfo &name)
{
    return name.exists() || name.isSymLink();
}

QString nearestThatExists(const QString &path)
{
    const QFileInfo info(path);
    return isTaken(info) || info.isRoot() ? path : nearestThatExists(info.path());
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

void makeFolders(const QString &path, const QString &shownAs)
{
    std::error_code failure;
    std::filesystem::create_directories(QFile::encodeName(path).toStdString(), failure);
    if (failure)
        throw Error::fromSystem(shownAs, tr("Cannot write to the folder"), failure.value());
}

} // namespace

Staging::Staging(const QString &target)
    : m_target(QDir::cleanPath(target))
    , m_base(nearestThatExists(QFileInfo(m_target).absoluteFilePath()))
    , m_hidden(m_base.path())
    , m_staged(QDir::cleanPath(m_hidden.path() + "/new/"
                               + m_base.relativeFilePath(QFileInfo(m_target).absoluteFilePath())))
{
    makeFolders(m_staged, m_target);
}

File Staging::create(const QString &file) const
{
    const QString shownAs = m_target + u'/' + file;
    if (file.contains(u'/'))
        makeFolders(QFileInfo(m_staged + u'/' + file).path(), QFileInfo(shownAs).path());
    return File::create(m_staged + u'/' + file, shownAs);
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
                    tr("Choose another folder, or replace its files with --force."));
    }
}

void Staging::rethrowForTarget(const Error &error)
{
    static const QRegularExpression hidden(QStringLiteral(R"(/\.riffle-[0-9a-f]+/new(?=/|$))"));
    Place place = error.place();
    if (place.file.remove(hidden) == error.place().file)
        throw;
    throw Error(place, error.cause(), error.remedy(), error.fixes());
}

void Staging::commit(const QStringList &files, const QStringList &outdated, bool overwrite)
{
    const QDir staged(m_hidden.path() + "/new");
    const QString way = "./" + staged.relativeFilePath(m_staged) + u'/';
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
        const QString part = firstNewPart(m_base, QDir::cleanPath(way + file));
        if (!moved.contains(part))
            renames.add(staged.path() + u'/' + part, m_base.path() + u'/' + part);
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

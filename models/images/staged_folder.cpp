#include "images/staged_folder.h"

#include "core/error.h"
#include "core/wording.h"
#include "storage/file.h"

#include <QDirIterator>

namespace riffle {

namespace {

Error nameIsTaken(const QString &path)
{
    return {{.file = path},
            tr("The file already exists."),
            tr("Choose another folder, or replace its files with --force.")};
}

} // namespace

StagedFolder::StagedFolder(QString path, bool overwrite)
    : m_path(std::move(path))
    , m_overwrite(overwrite)
    , m_made(!QFileInfo::exists(m_path))
{
    if (!QDir().mkpath(m_path) || !m_stage.emplace(m_path + "/.riffle-XXXXXX").isValid()) {
        throw Error({.file = m_path}, tr("This is no folder that can be written to."),
                    tr("Check its permissions, or choose another place."));
    }
}

StagedFolder::~StagedFolder()
{
    m_stage.reset();
    if (m_made)
        QDir().rmdir(m_path);
}

void StagedFolder::write(const QString &subfolder, const QString &name, std::string_view bytes)
{
    const QString within = subfolder.isEmpty() ? name : subfolder + u'/' + name;
    const QString target = m_path + u'/' + within;
    if (!m_overwrite && QFileInfo::exists(target))
        throw nameIsTaken(target);
    if (!subfolder.isEmpty())
        QDir().mkdir(m_stage->filePath(subfolder));
    File::create(m_stage->filePath(within), target).write(bytes);
}

void StagedFolder::commit()
{
    File::syncDiskOf(m_path);
    moveEntries(m_stage->path(), m_path);
    File::syncFolder(m_path);
    m_made = false;
}

void StagedFolder::moveEntries(const QString &from, const QString &to) const
{
    for (QDirIterator entries(from, QDir::AllEntries | QDir::NoDotAndDotDot); entries.hasNext();) {
        const QFileInfo entry = entries.nextFileInfo();
        const QString target = to + u'/' + entry.fileName();
        if (entry.isDir() && QFileInfo(target).isDir())
            moveEntries(entry.filePath(), target);
        else if (!File::rename(entry.filePath(), target, m_overwrite))
            throw nameIsTaken(target);
    }
}

} // namespace riffle

#include "storage/archives/extraction.h"

#include "core/error.h"
#include "core/wording.h"
#include "storage/file.h"
#include "storage/inputs/streams.h"

namespace riffle {

namespace {

Error cannotMakeFolder(const QString &folder)
{
    return {{.file = folder},
            tr("Cannot create or write to this folder."),
            tr("Check its permissions, or choose another place.")};
}

Error inTheWay(const QString &file)
{
    return {{.file = file},
            tr("The file already exists."),
            tr("Choose another folder, or replace it with --force.")};
}

} // namespace

Extraction::Extraction(const QString &folder, QStringList paths, bool overwrite)
    : m_folder(folder)
    , m_paths(std::move(paths))
    , m_overwrite(overwrite)
    , m_madeFolder(!m_folder.exists())
{
    for (const QString &path : std::as_const(m_paths))
        requireClearWay(path);
    if (!QDir().mkpath(folder) || !m_staging.emplace(m_folder.filePath(".riffle-XXXXXX")).isValid())
        throw cannotMakeFolder(folder);
}

Extraction::~Extraction()
{
    m_staging.reset();
    if (m_madeFolder)
        QDir().rmdir(m_folder.path());
}

void Extraction::requireClearWay(const QString &path) const
{
    QString way = m_folder.path();
    const QStringList parts = path.split(u'/');
    for (const QString &part : parts) {
        way += u'/' + part;
        const QFileInfo there(way);
        const bool last = &part == &parts.back();
        if (there.isSymLink() || (there.exists() && !(last ? there.isFile() : there.isDir()))) {
            throw Error({.file = way}, tr("This is in the way of the member “%1”.").arg(path),
                        tr("Move it away, or choose another folder."));
        }
        if (last && there.exists() && !m_overwrite)
            throw inTheWay(way);
    }
}

void Extraction::write(const QString &path, Input &content, Job &job,
                       const std::function<void(std::size_t)> &wrote)
{
    const QString staged = m_staging->path() + u'/' + path;
    const QString target = m_folder.path() + u'/' + path;
    if (!QDir().mkpath(QFileInfo(staged).path()))
        throw cannotMakeFolder(QFileInfo(target).path());
    File file = File::create(staged, target);
    readThrough(content, job, 0, [&](std::string_view bytes) {
        file.write(bytes);
        wrote(bytes.size());
    });
    file.sync();
}

QStringList Extraction::commit()
{
    QStringList files;
    for (const QString &path : std::as_const(m_paths)) {
        requireClearWay(path);
        files << m_folder.path() + u'/' + path;
        if (const QFileInfo parent(QFileInfo(files.back()).path());
            !QDir().mkpath(parent.filePath()) || !parent.isWritable())
            throw cannotMakeFolder(parent.filePath());
    }
    for (qsizetype i = 0; i < files.size(); ++i) {
        if (!File::rename(m_staging->path() + u'/' + m_paths[i], files[i], m_overwrite))
            throw inTheWay(files[i]);
    }
    m_madeFolder = false;
    File::syncFolder(m_folder.path());
    return files;
}

} // namespace riffle

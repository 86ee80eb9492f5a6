#include "storage/system/file_names.h"

#include "core/error.h"
#include "core/wording.h"

#include <QFile>

#include <filesystem>
#include <glob.h>
#include <span>

namespace riffle {

namespace {

void addFilesUnder(const std::filesystem::path &folder, QStringList &files)
{
    std::error_code failure;
    for (const auto &entry : std::filesystem::directory_iterator(folder, failure)) {
        const std::string name = entry.path().filename();
        std::error_code gone;
        if (name.starts_with('.') || name == "lost+found")
            continue;
        if (entry.is_directory(gone) && !entry.is_symlink(gone))
            addFilesUnder(entry.path(), files);
        else if (entry.is_regular_file(gone) && entry.file_size(gone) > 0)
            files << decodedName(entry.path().native());
    }
    if (failure)
        throw Error::fromSystem(toQString(folder.native()), tr("Cannot list the folder"),
                                failure.value());
}

} // namespace

QString decodedName(std::string_view bytes)
{
    if (!QByteArrayView(bytes).isValidUtf8())
        throw Error({.file = toQString(bytes)}, tr("This name is not UTF-8."),
                    tr("Use one that is."));
    return toQString(bytes);
}

QStringList pathsMatching(const QString &pattern)
{
    glob_t found{};
    ::glob(QFile::encodeName(pattern), GLOB_NOSORT, nullptr, &found);
    const std::unique_ptr<glob_t, void (*)(glob_t *)> owner(&found, ::globfree);
    QStringList paths;
    for (const char *path : std::span(found.gl_pathv, found.gl_pathc))
        paths << decodedName(path);
    return paths;
}

QStringList filesUnder(const QString &folder)
{
    QStringList files;
    addFilesUnder(folder.toStdString(), files);
    return files;
}

void createFolders(const QString &path)
{
    std::error_code failure;
    std::filesystem::create_directories(path.toStdString(), failure);
    if (failure)
        throw Error::fromSystem(path, tr("Cannot write to the folder"), failure.value());
}

} // namespace riffle

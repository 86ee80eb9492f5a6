#include "core/wording.h"
#include "formats/opening/file_kind.h"
#include "formats/opening/manifest.h"
#include "formats/opening/member_names.h"
#include "storage/open_input.h"
#include "storage/system/file_names.h"

namespace riffle {

namespace {

/// Hidden files and folders are left out, as are marks such as "_SUCCESS", being empty.
QStringList tablesInFolder(const QString &folder)
{
    requireListedParts(folder);
    QList<SourceMember> files;
    for (const QString &path : filesUnder(folder))
        files << SourceMember{.name = path};
    Job job;
    classifyFiles(files, job, [&](const QString &path) { return openFile(path, job); });
    QStringList tables;
    for (const SourceMember &file : std::as_const(files)) {
        if (file.kind == SourceMember::Kind::Table)
            tables << file.name;
    }
    if (tables.isEmpty())
        throw Error({.file = folder}, tr("The folder holds no table."), tr("Choose a file in it."));
    return inNaturalOrder(tables);
}

QStringList matchesOf(const QString &pattern)
{
    const QStringList paths = pathsMatching(pattern);
    if (paths.isEmpty())
        throw Error({.file = pattern}, tr("No file matches."),
                    tr("Check the pattern and the folder."));
    return inNaturalOrder(paths);
}

} // namespace

QStringList filesOf(const SourceSpec &spec)
{
    QStringList files;
    for (const QString &given : spec.paths) {
        const bool pattern = isPattern(given) && !QFileInfo::exists(given);
        for (const QString &path : pattern ? matchesOf(given) : QStringList{given})
            files << (path != u"-" && QFileInfo(path).isDir() ? tablesInFolder(path)
                                                              : QStringList{path});
    }
    return files;
}

} // namespace riffle

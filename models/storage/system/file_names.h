#pragma once

#include <QDir>

#include <string_view>

namespace riffle {

/// A name as the system gives it. One that is not UTF-8 is an error, since Qt would take it for
/// another name, or pass it over.
QString decodedName(std::string_view bytes);

/// Unlike QDir::filePath(), this takes a name that starts with a colon for a file's.
inline QString pathIn(const QDir &folder, const QString &name)
{
    return folder.path() + u'/' + name;
}

/// The paths that a pattern such as "logs/*.csv" matches, in no order.
QStringList pathsMatching(const QString &pattern);

/// The files in a folder and below it that are neither hidden nor empty, in no order. A folder
/// that cannot be listed is an error.
QStringList filesUnder(const QString &folder);

/// Makes the folder and those above it, where they are not there yet.
void createFolders(const QString &path);

} // namespace riffle

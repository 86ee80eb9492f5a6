#pragma once

#include "storage/file.h"
#include "storage/system/transient_path.h"

#include <QDir>

namespace riffle {

/// A hidden folder in which files are put together, so that they appear all at once or not at all.
class Staging
{
public:
    /// `target` is the folder for the files. Neither it nor those above it need exist yet.
    explicit Staging(const QString &target);

    /// Whether the path lies in any such folder.
    static bool holds(const QString &path);

    QDir folder() const { return {m_staged}; }
    /// A new file in folder(). Its name may have folders in it.
    File create(const QString &file) const;
    /// An error unless `file` can take its place in the target.
    void requireRoomFor(const QString &file, bool overwrite) const;

    /// Moves the files, which are all that folder() holds, to the target, the last one last. A
    /// folder that exists keeps all its other files but the `outdated` ones.
    void commit(const QStringList &files, const QStringList &outdated, bool overwrite);

private:
    QString m_target;
    QDir m_base;   ///< The target, or the nearest folder above it that existed.
    QString m_way; ///< From there to the target.
    TransientPath m_hidden;
    QString m_staged;
};

} // namespace riffle

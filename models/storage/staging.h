#pragma once

#include <QDir>
#include <QTemporaryDir>

namespace riffle {

/// A hidden folder in which an export is put together, so that it appears whole or not at all.
class Staging
{
public:
    /// `target` is the folder for the files, and need not exist yet.
    explicit Staging(const QString &target);

    QDir folder() const { return {m_hidden.filePath(QStringLiteral("export"))}; }

    /// Moves the files to the target, the last one last. A folder that exists keeps all its other
    /// files but the `outdated` ones.
    void commit(const QStringList &files, const QStringList &outdated, bool overwrite);

private:
    QString m_target;
    QTemporaryDir m_hidden;
};

} // namespace riffle

#pragma once

#include <QString>

namespace riffle {

/// A hidden name in a folder, for the owner to make a file or a folder under. Whatever has that
/// name is deleted with this object, or when the process is killed.
class TransientPath
{
public:
    explicit TransientPath(const QString &folder);
    TransientPath(const TransientPath &) = delete;
    ~TransientPath();

    const QString &path() const { return m_path; }

private:
    QString m_path;
    int m_cleaner = 0;   ///< The process that deletes it after a kill.
    int m_lifeline = -1; ///< A pipe to that process, which ends when this one does.
};

} // namespace riffle

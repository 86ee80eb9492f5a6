#pragma once

#include <QString>

#include <vector>

namespace riffle {

/// Returns 0, or an errno value: EEXIST when `to` is taken.
int renameToFreeName(const char *from, const char *to);

/// Changes of name on one disk that are made all or none, even if the process is killed meanwhile.
class Renames
{
public:
    /// Waits its turn among those who rename things in that folder, for a few seconds at most.
    explicit Renames(const QString &folder);
    Renames(const Renames &) = delete;
    ~Renames();

    /// `to` must be free by the time its turn comes.
    void add(const QString &from, const QString &to);
    void carryOut();

private:
    struct Change
    {
        QByteArray from;
        QByteArray to;
    };

    int makeOrUndo() const;

    QString m_folder;
    int m_lock;
    std::vector<Change> m_changes;
};

} // namespace riffle

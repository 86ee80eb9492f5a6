#pragma once

#include <QString>
#include <QTemporaryDir>

#include <optional>
#include <string_view>

namespace riffle {

/// New files for a folder, which stay hidden until all are written. The folder is made if need
/// be; what it holds under other names is left alone.
class StagedFolder
{
public:
    StagedFolder(QString path, bool overwrite);
    StagedFolder(const StagedFolder &) = delete;
    ~StagedFolder();

    /// `subfolder` may be empty. One thread at a time.
    void write(const QString &subfolder, const QString &name, std::string_view bytes);
    void commit();

private:
    void moveEntries(const QString &from, const QString &to) const;

    QString m_path;
    bool m_overwrite;
    bool m_made = false;
    std::optional<QTemporaryDir> m_stage;
};

} // namespace riffle

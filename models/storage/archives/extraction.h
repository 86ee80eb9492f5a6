#pragma once

#include "storage/input.h"

#include <QDir>
#include <QTemporaryDir>

#include <functional>

namespace riffle {

/// Files that appear under a folder all together or not at all. They are gathered in a hidden
/// folder inside it, and never written through a link.
class Extraction
{
public:
    /// The paths are relative and free of "..". Whatever is in their way is reported here.
    Extraction(const QString &folder, QStringList paths, bool overwrite);
    Extraction(const Extraction &) = delete;
    ~Extraction();

    /// `wrote` hears of each piece.
    void write(const QString &path, Input &content, Job &job,
               const std::function<void(std::size_t bytes)> &wrote);
    /// Returns the files.
    QStringList commit();

private:
    void requireClearWay(const QString &path) const;

    QDir m_folder;
    QStringList m_paths;
    bool m_overwrite;
    bool m_madeFolder;
    std::optional<QTemporaryDir> m_staging;
};

} // namespace riffle

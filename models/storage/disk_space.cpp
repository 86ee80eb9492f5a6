#include "storage/disk_space.h"

#include "core/error.h"
#include "core/wording.h"

#include <QFile>

#include <filesystem>

namespace riffle {

std::optional<std::uint64_t> freeSpace(const QString &folderOrFile)
{
    namespace fs = std::filesystem;
    std::error_code failure;
    fs::path path = fs::absolute(QFile::encodeName(folderOrFile).toStdString(), failure);
    while (!fs::exists(path, failure) && path.has_relative_path())
        path = path.parent_path();
    if (folderOrFile == u"-" || fs::is_other(path, failure))
        return std::nullopt;
    const fs::space_info space = fs::space(path, failure);
    if (failure || space.capacity == 0)
        return std::nullopt;
    return space.available;
}

void requireFreeSpace(const QString &folderOrFile, std::uint64_t bytes)
{
    const std::optional<std::uint64_t> available = freeSpace(folderOrFile);
    if (!available || *available >= bytes)
        return;
    throw Error({.file = folderOrFile},
                tr("This needs about %1 of disk space, but only %2 is free.")
                    .arg(byteSize(bytes), byteSize(*available)),
                tr("Free some space, or choose a folder on another disk."));
}

} // namespace riffle

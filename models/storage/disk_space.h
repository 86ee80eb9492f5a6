#pragma once

#include <QString>

#include <cstdint>
#include <optional>

namespace riffle {

/// What is free on the disk that holds, or would hold, the path.
std::optional<std::uint64_t> freeSpace(const QString &folderOrFile);

/// An error, giving both figures, when that disk has less than `bytes` free.
void requireFreeSpace(const QString &folderOrFile, std::uint64_t bytes);

} // namespace riffle

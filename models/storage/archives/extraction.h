#pragma once

#include "storage/archive.h"

#include <functional>

namespace riffle {

/// Writes all the members under `folder` or none, never through a link, and returns the files.
/// Their paths are relative and free of "..".
QStringList extractMembers(const std::vector<Member> &members, const QString &folder,
                           bool overwrite, Job &job,
                           const std::function<std::shared_ptr<Input>(const QString &path)> &open);

} // namespace riffle

#pragma once

#include "core/job.h"

#include <optional>

namespace riffle {

/// Why the downloaded file is not the data that its name promises, if it is not: it is empty, a
/// web page, an error report, or no archive.
std::optional<QString> whyNotData(const QString &path, const QString &name);

/// Whether the file is a zip or is compressed, and so shows by itself when it is cut or damaged.
bool isSelfChecking(const QString &path);
/// Whether a file of that name should be.
bool promisesSelfChecking(const QString &name);

/// Reads all of a self-checking file, and says what is wrong with it if anything is.
std::optional<QString> damageIn(const QString &path, Job &job);

} // namespace riffle

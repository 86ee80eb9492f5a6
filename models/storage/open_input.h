#pragma once

#include "storage/input.h"

namespace riffle {

enum class Reading : std::uint8_t {
    /// Reads fill their whole buffer, so results do not depend on how fast a pipe is fed.
    ToEnd,
    /// Reads return what there is. A pipe still ends; a plain file is followed until cancelled.
    Live,
};

/// A file's content with any compression taken off, whatever its name. It may be an archive.
/// "-" is standard input. A pipe is spooled to disk, so it can be opened and read again.
std::shared_ptr<Input> openFile(const QString &path, Job &job, Reading reading = Reading::ToEnd);

/// Whether the path is standard input or a named pipe, which a window should read live.
bool isPipe(const QString &path);

/// Up to `size` bytes from the start. A live input gives what it has, once it has anything.
QByteArray readHead(Input &input, Job &job, std::size_t size);

} // namespace riffle

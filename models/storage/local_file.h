#pragma once

#include "storage/input.h"
#include "storage/system/transient_path.h"

namespace riffle {

/// An input as a file with a name, for a library that insists on opening it itself. Anything but
/// a plain file is copied to the spill folder, for as long as this object lives.
class LocalFile
{
public:
    LocalFile(Input &input, Job &job);

    const QString &path() const { return m_path; }

private:
    QString m_path;
    std::optional<TransientPath> m_copy;
};

} // namespace riffle

#include "storage/local_file.h"

#include "core/resources.h"
#include "core/wording.h"
#include "storage/disk_space.h"
#include "storage/file.h"
#include "storage/inputs/streams.h"

#include <QDir>

namespace riffle {

LocalFile::LocalFile(Input &input, Job &job)
    : m_path(input.path())
{
    if (!m_path.isEmpty())
        return;
    const QString folder = resources().spillFolder;
    QDir().mkpath(folder);
    requireFreeSpace(folder, input.size().value_or(0));
    m_path = m_copy.emplace(folder).path();
    File file = File::create(m_path, tr("temporary data in %1").arg(folder));
    file.setPermissions(0600);
    readThrough(input, job, 0, [&](std::string_view bytes) { file.write(bytes); });
}

} // namespace riffle

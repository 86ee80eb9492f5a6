#include "storage/local_file.h"

#include "core/error.h"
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
    m_copy.setFileTemplate(folder + "/copy-XXXXXX");
    if (!m_copy.open()) {
        throw Error({.file = folder}, tr("Cannot create a file: %1.").arg(m_copy.errorString()),
                    tr("Choose another folder for temporary data."));
    }
    m_path = m_copy.fileName();
    File file = File::openToWrite(m_path);
    readThrough(input, job, 0, [&](std::string_view bytes) { file.write(bytes); });
}

} // namespace riffle

#include "storage/spill_file.h"

#include "core/error.h"
#include "core/resources.h"
#include "core/wording.h"
#include "storage/system/file_names.h"

#include <QFile>
#include <QRandomGenerator>

namespace riffle {

SpillFile::SpillFile()
{
    const QString folder = resources().spillFolder;
    const QString shownAs = tr("temporary data in %1").arg(folder);
    createFolders(folder);
    if (auto nameless = File::createNameless(folder, shownAs)) {
        m_file = std::move(*nameless);
        return;
    }
    const QString path =
        folder + "/spill-" + QString::number(QRandomGenerator::system()->generate64(), 16);
    m_file = File::create(path, shownAs);
    QFile::remove(path);
}

std::uint64_t SpillFile::append(std::string_view bytes)
{
    const std::uint64_t offset = m_size.fetch_add(bytes.size());
    m_file.writeAt(offset, bytes);
    return offset;
}

void SpillFile::readAt(std::uint64_t offset, std::span<char> out) const
{
    if (m_file.readAt(offset, out) != out.size())
        throw Error({.file = m_file.name()}, tr("The file is cut short."), tr("Check the disk."));
}

} // namespace riffle

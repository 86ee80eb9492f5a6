#include "library/download/partial_file.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "core/wording.h"

#include <QFile>

namespace riffle {

PartialFile::PartialFile(QString path, bool withMd5, Job &job)
    : m_path(std::move(path))
    , m_withMd5(withMd5)
{
    QFile note(notePath());
    const auto lines =
        note.open(QIODevice::ReadOnly) ? note.readAll().split('\n') : QByteArrayList();
    if (lines.size() != 3 || !QFile::exists(m_path)) {
        discard();
        return;
    }
    job.beginStage(tr("Reading what was downloaded before"));
    m_origin = {.urlHash = QString::fromLatin1(lines[0]), .validator = lines[1], .resumable = true};
    m_checksums = checksumsOf(m_path, withMd5, job);
    m_file = File::openToWrite(m_path);
    m_size = m_file.status().size;
}

void PartialFile::restart(const Origin &origin)
{
    discard();
    m_origin = origin;
    m_file = File::create(m_path, m_path);
    if (origin.resumable) {
        const QByteArray note = origin.urlHash.toLatin1() + '\n' + origin.validator + '\n';
        File::create(notePath(), notePath()).write(note.toStdString());
    }
}

void PartialFile::append(std::string_view bytes)
{
    constexpr std::uint64_t writeBackEvery = 16 * MiB;
    m_file.writeAt(m_size, bytes);
    m_checksums.add(bytes);
    if ((m_size + bytes.size()) / writeBackEvery > m_size / writeBackEvery)
        m_file.startWriteBack();
    m_size += bytes.size();
}

void PartialFile::keepAs(const QString &path)
{
    m_file.sync();
    File::rename(m_path, path, true);
    discard();
}

void PartialFile::discard()
{
    QFile::remove(notePath());
    QFile::remove(m_path);
    m_file = {};
    m_origin = {};
    m_size = 0;
    m_checksums = Checksums(m_withMd5);
}

} // namespace riffle

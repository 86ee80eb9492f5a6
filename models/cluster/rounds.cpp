#include "cluster/rounds.h"

#include "steps/spill/partition.h"
#include "storage/stream_output.h"
#include "storage/whole_file.h"

namespace riffle {

QByteArray Rounds::agree(const std::function<void(const Take &)> &gather, const Take &take,
                         const std::function<QByteArray()> &conclude)
{
    const std::size_t round = m_next++;
    const QString path = m_plan.folder.filePath(QStringLiteral("answer-%1").arg(round));
    if (round < m_current)
        return readWhole(path);
    if (m_piece)
        leaveShares(gather);
    if (m_piece || round > m_current)
        throw RoundReached();

    for (std::size_t piece = 0; piece < m_plan.pieces(); ++piece)
        takeShares(piece, take);
    QByteArray answer = conclude();
    writeWhole(path, answer);
    return answer;
}

void Rounds::leaveShares(const std::function<void(const Take &)> &gather) const
{
    Job job(1);
    StreamOutput file(m_plan.pathOf("shares", m_current, *m_piece), true, job);
    gather([&](const QByteArray &share) {
        file.write(bytesOf(share.size()));
        file.write({share.constData(), std::size_t(share.size())});
    });
    file.commit();
}

void Rounds::takeShares(std::size_t piece, const Take &take) const
{
    QFile file(m_plan.pathOf("shares", m_current, piece));
    if (file.open(QIODevice::ReadOnly)) {
        for (qint64 left = file.size(); left > 0 && file.error() == QFile::NoError;) {
            const auto size = ValueBytes::read<qsizetype>(file.read(sizeof(qsizetype)));
            take(file.read(size));
            left -= qint64(sizeof size) + size;
        }
    }
    if (file.error() != QFile::NoError) {
        throw Error({.file = file.fileName()},
                    tr("What a task found cannot be read: %1.").arg(file.errorString()),
                    tr("All machines need the same file system, under the same path."));
    }
}

} // namespace riffle

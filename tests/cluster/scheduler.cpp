#include "cluster/scheduler.h"

#include <QDir>
#include <QtEndian>

namespace riffle::test {

namespace {

constexpr qsizetype labelSize = 8;

/// The latest first, since no order is promised.
void deliverParcels(const QByteArray &sent, QList<QByteArray> &deliveries)
{
    for (qsizetype at = 0; at < sent.size();) {
        const qsizetype size = labelSize + qFromLittleEndian<quint32>(sent.data() + at + 4);
        deliveries[qFromLittleEndian<quint32>(sent.data() + at)].prepend(sent.mid(at, size));
        at += size;
    }
}

} // namespace

Outcome Scheduler::runJob(const QString &recipe, const QStringList &options) const
{
    Outcome state = run(QStringList{"cluster-task", "begin", recipe} + options);
    const QString work = state.object()["folder"].toString();
    while (state.code == 0 && state.object().contains("round"))
        state = runRound(state.object());
    if (!work.isEmpty())
        QDir(work).removeRecursively();
    return state;
}

Outcome Scheduler::runRound(const QJsonObject &state) const
{
    const int pieces = state["pieces"].toInt();
    QList<QByteArray> deliveries(pieces, QByteArray(labelSize, 0));
    for (int piece = pieces - 1; piece >= 0; --piece) {
        Outcome done = task("work", state, piece);
        if (done.code != 0)
            return done;
        deliverParcels(done.out, deliveries);
    }
    for (int piece = 0; state["exchange"].toBool() && piece < pieces; ++piece) {
        if (Outcome done = task("receive", state, piece, deliveries[piece]); done.code != 0)
            return done;
    }
    return run({"cluster-task", "merge", state["folder"].toString(), "--round",
                QString::number(state["round"].toInt())});
}

Outcome Scheduler::task(const QString &action, const QJsonObject &state, int piece,
                        const QByteArray &input) const
{
    const QStringList words{"cluster-task",
                            action,
                            state["folder"].toString(),
                            "--round",
                            QString::number(state["round"].toInt()),
                            "--piece",
                            QString::number(piece)};
    Outcome done;
    for (int attempt = 0; attempt < attempts; ++attempt)
        done = run(piece % 2 ? words + resources : words, input);
    return done;
}

QByteArray Scheduler::joinedParts(const QString &result) const
{
    QByteArray all;
    for (const QString &name : QDir(folder.filePath(result)).entryList({"part-*"})) {
        const QByteArray part = read(result + u'/' + name);
        all += all.isEmpty() ? part : part.mid(part.indexOf('\n') + 1);
    }
    return all;
}

} // namespace riffle::test

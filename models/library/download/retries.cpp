#include "library/download/retries.h"

#include "core/wording.h"

#include <QDeadlineTimer>

#include <thread>

namespace riffle {

TransferError::TransferError(const QUrl &url, QString cause, QString remedy, Outlook outlook)
    : Error({.file = url.toDisplayString(QUrl::RemoveUserInfo | QUrl::RemoveQuery)},
            std::move(cause), std::move(remedy))
    , outlook(outlook)
{
}

TransferError TransferError::forStatus(const QUrl &url, int status, const QString &words)
{
    const QString cause =
        words.isEmpty()
            ? tr("The server answered %1.").arg(status)
            : tr("The server answered %1, %2.").arg(status).arg(quotedExcerpt(words.toStdString()));
    if (status == 408 || status == 429 || status >= 500)
        return {url, cause, tr("It is down or busy. Try again later."), Outlook::Passing};
    if (status == 401 || status == 403)
        return {url, cause, tr("It may want a login. Download the file in a browser and open it.")};
    return {url, cause, tr("Check the id or the address; the dataset may have moved.")};
}

void tryMirrors(const QList<QUrl> &mirrors, const Patience &patience, Job &job,
                const std::function<void(const QUrl &)> &attempt)
{
    using Outlook = TransferError::Outlook;
    constexpr std::uint64_t mostDoublings = 5;
    constexpr int mostResumptions = 1000;

    std::exception_ptr failure;
    int resumptions = 0;
    QList<QUrl> left = mirrors;
    for (std::uint64_t round = 0; round <= patience.retries && !left.isEmpty(); ++round) {
        if (round > 0)
            pauseFor(patience.firstPause * (1 << std::min(round - 1, mostDoublings)), job);
        for (qsizetype mirror = 0; mirror < left.size();) {
            try {
                return attempt(left[mirror]);
            } catch (const TransferError &error) {
                if (left[mirror] == mirrors.first())
                    failure = std::current_exception();
                if (error.outlook == Outlook::Lasting)
                    left.removeAt(mirror);
                else if (error.outlook == Outlook::Passing || ++resumptions > mostResumptions)
                    ++mirror;
            }
        }
    }
    std::rethrow_exception(failure);
}

void pauseFor(std::chrono::milliseconds time, Job &job)
{
    for (const QDeadlineTimer end(time); !end.hasExpired();) {
        job.checkpoint();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

} // namespace riffle

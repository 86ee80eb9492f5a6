#pragma once

#include "core/error.h"
#include "core/job.h"

#include <QUrl>

#include <chrono>
#include <functional>

namespace riffle {

/// How long to bear with a server.
struct Patience
{
    std::chrono::milliseconds stall = std::chrono::seconds(30);     ///< Without a byte.
    std::uint64_t retries = 3;                                      ///< For each mirror.
    std::chrono::milliseconds firstPause = std::chrono::seconds(1); ///< Doubles with each retry.
};

/// A request that failed through the server or the network, so that another mirror may do better.
class TransferError : public Error
{
public:
    enum class Outlook : std::uint8_t {
        Lasting,  ///< This mirror will fail again.
        Passing,  ///< Worth a retry.
        Advanced, ///< It got further than before and can be resumed, so it uses up no retry.
    };

    TransferError(const QUrl &url, QString cause, QString remedy,
                  Outlook outlook = Outlook::Lasting);
    /// For an HTTP status, with the server's own words if it gave any.
    static TransferError forStatus(const QUrl &url, int status, const QString &words);

    Outlook outlook;
};

/// Calls `attempt` with each mirror in turn until one returns, and then, after a pause, again with
/// those worth a retry. Throws the first mirror's last error.
void tryMirrors(const QList<QUrl> &mirrors, const Patience &patience, Job &job,
                const std::function<void(const QUrl &)> &attempt);

/// Waits, unless the job is cancelled.
void pauseFor(std::chrono::milliseconds time, Job &job);

} // namespace riffle

#pragma once

#include "library/catalogue.h"
#include "library/download/retries.h"

namespace riffle {

struct DownloadOptions
{
    Patience patience{};
    /// Keep a whole file although its checksum is not the one expected.
    bool acceptChanged = false;
};

/// The file arrived whole but is not the one expected. It is held back, so that accepting it takes
/// no second download.
class ChecksumMismatch : public TransferError
{
public:
    ChecksumMismatch(const QUrl &url, const QString &expected, const QString &found);
};

/// A file that has passed its checks.
struct DownloadedFile
{
    QString name{};
    QUrl source{};
    std::uint64_t size = 0;
    QString sha256{};
};

/// Gets the file into `folder`, where it has its name only once it is whole and checked. What a
/// failure leaves there serves the next call. Only one call at a time may use the folder.
DownloadedFile download(const RemoteFile &file, const QString &folder,
                        const DownloadOptions &options, Job &job);

} // namespace riffle

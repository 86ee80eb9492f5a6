#pragma once

#include "library/download/retries.h"

#include <memory>

namespace riffle {

/// One GET request, read like a file by a worker thread. Failures are TransferErrors.
class HttpReply
{
public:
    virtual ~HttpReply() = default;

    /// Headers are whole lines. Follows redirects, and returns once the last answer has begun.
    static std::unique_ptr<HttpReply> get(const QUrl &url, const QByteArrayList &headers,
                                          std::chrono::milliseconds stall, Job &job);

    virtual int status() const = 0;
    virtual void requireSuccess() const = 0;
    virtual QByteArray header(const char *name) const = 0;
    /// The next piece of the body, valid until the next call; empty at the end.
    virtual std::string_view next() = 0;
};

/// What the HTTP module offers. Its libraries take longer to load than a small table to read.
struct HttpModule
{
    decltype(&HttpReply::get) get;
};

} // namespace riffle

#include "library/download/http_reply.h"

#include "core/wording.h"
#include "formats/module.h"

namespace riffle {

std::unique_ptr<HttpReply> HttpReply::get(const QUrl &url, const QByteArrayList &headers,
                                          std::chrono::milliseconds stall, Job &job)
{
    static const auto *module = static_cast<const HttpModule *>(
        loadModule("HTTP", tr("Install libcurl and Qt's network library.")));
    return module->get(url, headers, stall, job);
}

} // namespace riffle

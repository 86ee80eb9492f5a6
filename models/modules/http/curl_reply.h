#pragma once

#include "core/buffer.h"
#include "library/download/http_reply.h"

#include <curl/curl.h>

#include <array>
#include <memory>

namespace riffle {

/// This uses libcurl because QNetworkAccessManager now and then reports success for a chunked body
/// whose connection broke, which would turn a cut file into a dataset.
class CurlReply final : public HttpReply
{
public:
    CurlReply(const QUrl &url, const QByteArrayList &headers, std::chrono::milliseconds stall,
              Job &job);
    CurlReply(const CurlReply &) = delete;

    int status() const override;
    void requireSuccess() const override;
    QByteArray header(const char *name) const override;
    std::string_view next() override;

private:
    template<typename Value>
    void set(CURLoption option, Value value)
    {
        curl_easy_setopt(m_request.get(), option, value);
    }
    void useSystemProxy();
    /// Until there are bytes to read or the reply has ended.
    void wait();
    TransferError failure() const;

    QUrl m_url;
    std::chrono::milliseconds m_stall;
    Job &m_job;
    Bytes m_arrived;
    Bytes m_piece;
    std::array<char, CURL_ERROR_SIZE> m_errorText{};
    std::optional<CURLcode> m_outcome;
    std::unique_ptr<curl_slist, void (*)(curl_slist *)> m_headers{nullptr, curl_slist_free_all};
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM *)> m_driver{curl_multi_init(), curl_multi_cleanup};
    std::unique_ptr<CURL, void (*)(CURL *)> m_request{curl_easy_init(), curl_easy_cleanup};
};

} // namespace riffle

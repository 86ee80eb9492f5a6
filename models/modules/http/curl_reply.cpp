#include "modules/http/curl_reply.h"

#include "core/resources.h"
#include "core/wording.h"

#include <QDeadlineTimer>
#include <QNetworkProxyFactory>

namespace riffle {

namespace {

std::size_t appendToBytes(char *data, std::size_t, std::size_t size, void *bytes)
{
    static_cast<Bytes *>(bytes)->append({data, size});
    return size;
}

} // namespace

CurlReply::CurlReply(const QUrl &url, const QByteArrayList &headers,
                     std::chrono::milliseconds stall, Job &job)
    : m_url(url)
    , m_stall(stall)
    , m_job(job)
{
    for (const QByteArray &line : headers)
        m_headers.reset(curl_slist_append(m_headers.release(), line.constData()));
    set(CURLOPT_URL, url.toEncoded().constData());
    set(CURLOPT_HTTPHEADER, m_headers.get());
    set(CURLOPT_USERAGENT, "Riffle/" RIFFLE_VERSION);
    // One large file gains nothing by HTTP/2, and in 1.1 the headers tell how its end is marked.
    set(CURLOPT_HTTP_VERSION, long(CURL_HTTP_VERSION_1_1));
    set(CURLOPT_PROTOCOLS_STR, url.scheme() == u"https" ? "https" : "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 20L);
    set(CURLOPT_BUFFERSIZE, long(64 * KiB)); // One step of the driver reads it up to 100 times.
    set(CURLOPT_WRITEFUNCTION, appendToBytes);
    set(CURLOPT_WRITEDATA, &m_arrived);
    set(CURLOPT_ERRORBUFFER, m_errorText.data());
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L); // Cancelling does not wait for a name to resolve.
    if (const QByteArray authorities = qgetenv("SSL_CERT_FILE"); !authorities.isEmpty())
        set(CURLOPT_CAINFO, authorities.constData());
    useSystemProxy();

    curl_multi_add_handle(m_driver.get(), m_request.get());
    wait();
    const bool answered = status() >= 400 || (status() >= 200 && status() < 300);
    if (!answered && m_outcome.value_or(CURLE_OK) != CURLE_OK)
        throw failure();
}

/// libcurl reads http_proxy and its kin by itself, but not the desktop's settings.
void CurlReply::useSystemProxy()
{
    if (m_url.host() == u"localhost" || QHostAddress(m_url.host()).isLoopback())
        return set(CURLOPT_PROXY, "");
    const QNetworkProxy proxy =
        QNetworkProxyFactory::proxyForQuery(QNetworkProxyQuery(m_url)).value(0);
    if (proxy.hostName().isEmpty())
        return;
    QUrl address;
    address.setScheme(proxy.type() == QNetworkProxy::Socks5Proxy ? "socks5h" : "http");
    address.setHost(proxy.hostName());
    address.setPort(proxy.port());
    if (!proxy.user().isEmpty()) {
        address.setUserName(proxy.user());
        address.setPassword(proxy.password());
    }
    set(CURLOPT_PROXY, address.toEncoded().constData());
}

int CurlReply::status() const
{
    long status = 0;
    curl_easy_getinfo(m_request.get(), CURLINFO_RESPONSE_CODE, &status);
    return int(status);
}

void CurlReply::requireSuccess() const
{
    if (status() != 200 && status() != 206)
        throw TransferError::forStatus(m_url, status(), {});
}

QByteArray CurlReply::header(const char *name) const
{
    constexpr int lastAnswer = -1;
    curl_header *found = nullptr;
    curl_easy_header(m_request.get(), name, 0, CURLH_HEADER, lastAnswer, &found);
    return found ? found->value : "";
}

std::string_view CurlReply::next()
{
    wait();
    m_piece.clear();
    m_piece.swap(m_arrived);
    if (m_piece.empty() && m_outcome != CURLE_OK)
        throw failure();
    return asText(m_piece);
}

void CurlReply::wait()
{
    constexpr int millisecondsBetweenLooksAtJob = 25;
    m_job.checkpoint();
    const auto isReady = [this] { return !m_arrived.empty() || m_outcome; };
    for (const QDeadlineTimer patience(m_stall); !isReady(); m_job.checkpoint()) {
        int unused = 0;
        curl_multi_poll(m_driver.get(), nullptr, 0, millisecondsBetweenLooksAtJob, nullptr);
        curl_multi_perform(m_driver.get(), &unused);
        if (const CURLMsg *ended = curl_multi_info_read(m_driver.get(), &unused))
            m_outcome = ended->data.result;
        if (!isReady() && patience.hasExpired()) {
            throw TransferError(
                m_url, tr("The server sent nothing for %1 s.").arg(double(m_stall.count()) / 1000),
                tr("Check the connection, or try again later."), TransferError::Outlook::Passing);
        }
    }
}

TransferError CurlReply::failure() const
{
    using Outlook = TransferError::Outlook;
    const QString detail = QString::fromUtf8(m_errorText.data());
    const QString checkConnection = tr("Check the connection and the proxy, or try again later.");
    switch (*m_outcome) {
    case CURLE_PEER_FAILED_VERIFICATION:
        if (detail.contains(u"expired")) {
            return {m_url, tr("The server's certificate has expired."),
                    tr("Only its operators can renew it, which tends to take a day or two. Check "
                       "this computer's date too.")};
        }
        return {m_url, tr("The server's certificate cannot be trusted (%1).").arg(detail),
                tr("If your network inspects https, add its certificate to the system's.")};
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_GOT_NOTHING:
        return {m_url, tr("The connection broke before the end of the answer."), checkConnection,
                Outlook::Passing};
    case CURLE_COULDNT_RESOLVE_HOST:
        return {m_url, tr("The server's name was not found; this computer may be offline."),
                checkConnection};
    case CURLE_UNSUPPORTED_PROTOCOL:
        return {m_url, tr("The server redirects to an address of a less safe kind."),
                tr("If it is a plain http address that you trust, give that one.")};
    case CURLE_TOO_MANY_REDIRECTS:
        return {m_url, tr("The server redirects without end."), tr("Check the address.")};
    default:
        return {m_url, detail + u'.', checkConnection, Outlook::Passing};
    }
}

} // namespace riffle

extern "C" const void *riffleModule()
{
    using namespace riffle;
    static const HttpModule module{[](const QUrl &url, const QByteArrayList &headers,
                                      std::chrono::milliseconds stall,
                                      Job &job) -> std::unique_ptr<HttpReply> {
        return std::make_unique<CurlReply>(url, headers, stall, job);
    }};
    return &module;
}

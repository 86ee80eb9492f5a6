#pragma once

#include <QMap>
#include <QSslConfiguration>
#include <QUrl>

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

class QSslSocket;

namespace riffle::test {

struct WebRequest
{
    QByteArray target;                    ///< Path and query.
    QMap<QByteArray, QByteArray> headers; ///< By their names in lower case.
};

/// How the server answers, and misbehaves.
struct WebAnswer
{
    enum class Framing : std::uint8_t { Length, Chunks, Close };

    QByteArray body{};
    int status = 200;
    QMap<QByteArray, QByteArray> headers{};
    Framing framing = Framing::Length;
    bool ranges = false;       ///< Honours Range and If-Range, with an ETag made from the body.
    qsizetype dropAfter = -1;  ///< Closes the connection after that many bytes of the body.
    qsizetype stallAfter = -1; ///< Falls silent after that many.
};

/// An HTTP server on 127.0.0.1, on threads of its own. While it exists, it stands for UCI and every
/// mirror of the catalogue, in this process and in those that it starts.
class WebServer
{
public:
    explicit WebServer(std::optional<QSslConfiguration> tls = std::nullopt);
    ~WebServer();

    /// Requests for the target get these answers in turn, and then the last one again. Any other
    /// target gets a 404.
    void serve(const QByteArray &target, const QList<WebAnswer> &answers);
    void serve(const QByteArray &target, const QByteArray &body)
    {
        serve(target, {{.body = body}});
    }

    QUrl url(const QString &target = {}) const;
    QList<WebRequest> requests() const;

private:
    void converse(qintptr descriptor);
    WebAnswer answerTo(const WebRequest &request);
    void send(QSslSocket &socket, const WebAnswer &answer) const;

    std::optional<QSslConfiguration> m_tls;
    mutable std::mutex m_mutex;
    QMap<QByteArray, QList<WebAnswer>> m_answers;
    QList<WebRequest> m_requests;
    std::atomic<quint16> m_port = 0;
    std::atomic<bool> m_closing = false;
    std::thread m_listener;
};

} // namespace riffle::test

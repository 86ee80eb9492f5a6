#include "support/loopback/web_server.h"

#include <QNetworkProxy>

#include <QSslSocket>
#include <QTcpServer>

namespace riffle::test {

namespace {

struct Listener : QTcpServer
{
    std::function<void(qintptr)> accept;
    void incomingConnection(qintptr descriptor) override { accept(descriptor); }
};

WebRequest parsedRequest(const QByteArray &head)
{
    const QByteArrayList lines = head.trimmed().split('\n');
    WebRequest request{.target = lines.first().split(' ').value(1), .headers = {}};
    for (const QByteArray &line : lines.mid(1)) {
        const qsizetype colon = line.indexOf(':');
        request.headers[line.left(colon).toLower()] = line.mid(colon + 1).trimmed();
    }
    return request;
}

void applyRange(const WebRequest &request, WebAnswer &answer)
{
    const QByteArray tag = '"' + QByteArray::number(quint64(qHash(answer.body))) + '"';
    answer.headers.insert({{"ETag", tag}, {"Accept-Ranges", "bytes"}});
    if (!request.headers.contains("range") || request.headers.value("if-range", tag) != tag)
        return;
    const qsizetype size = answer.body.size();
    const qsizetype start = request.headers["range"].mid(6).chopped(1).toLongLong();
    const QString range = start < size ? QString("%1-%2").arg(start).arg(size - 1) : "*";
    answer.status = start < size ? 206 : 416;
    answer.headers["Content-Range"] = QString("bytes %1/%2").arg(range).arg(size).toLatin1();
    answer.body.remove(0, start);
}

} // namespace

WebServer::WebServer(std::optional<QSslConfiguration> tls)
    : m_tls(std::move(tls))
{

    m_listener = std::thread([this] {
        std::vector<std::jthread> conversations;
        Listener listener;
        listener.accept = [&](qintptr descriptor) {
            conversations.emplace_back([this, descriptor] { converse(descriptor); });
        };
        listener.setProxy(QNetworkProxy::NoProxy);
        if (!listener.listen(QHostAddress::LocalHost))
            qFatal("Cannot listen on the loopback interface");
        m_port = listener.serverPort();
        m_port.notify_one();
        while (!m_closing)
            listener.waitForNewConnection(10);
    });
    m_port.wait(0);
    qputenv("RIFFLE_UCI_URL", url().toEncoded());
}

// The variable stays set, so that nothing which runs later can reach a real host.
WebServer::~WebServer()
{
    m_closing = true;
    m_listener.join();
}

void WebServer::serve(const QByteArray &target, const QList<WebAnswer> &answers)
{
    const std::scoped_lock lock(m_mutex);
    m_answers[target] = answers;
}

QUrl WebServer::url(const QString &target) const
{
    return QString("%1://127.0.0.1:%2").arg(m_tls ? "https" : "http").arg(m_port.load()) + target;
}

QList<WebRequest> WebServer::requests() const
{
    const std::scoped_lock lock(m_mutex);
    return m_requests;
}

void WebServer::converse(qintptr descriptor)
{
    QSslSocket socket;
    socket.setSocketDescriptor(descriptor);
    if (m_tls) {
        socket.setSslConfiguration(*m_tls);
        socket.setPeerVerifyMode(QSslSocket::VerifyNone);
        socket.startServerEncryption();
        if (!socket.waitForEncrypted())
            return;
    }
    QByteArray head;
    while (!(head += socket.readAll()).contains("\r\n\r\n")) {
        if (!socket.waitForReadyRead())
            return;
    }
    send(socket, answerTo(parsedRequest(head)));
}

WebAnswer WebServer::answerTo(const WebRequest &request)
{
    const std::scoped_lock lock(m_mutex);
    m_requests.append(request);
    if (!m_answers.contains(request.target))
        return {.body = "<html>Not found</html>", .status = 404};
    QList<WebAnswer> &answers = m_answers[request.target];
    WebAnswer answer = answers.size() > 1 ? answers.takeFirst() : answers.first();
    if (answer.ranges)
        applyRange(request, answer);
    return answer;
}

void WebServer::send(QSslSocket &socket, const WebAnswer &answer) const
{
    const bool chunks = answer.framing == WebAnswer::Framing::Chunks;
    QByteArray out = "HTTP/1.1 " + QByteArray::number(answer.status) + " \r\nConnection: close\r\n";
    for (const auto &[name, value] : answer.headers.asKeyValueRange())
        out += name + ": " + value + "\r\n";
    if (answer.framing == WebAnswer::Framing::Length)
        out += "Content-Length: " + QByteArray::number(answer.body.size()) + "\r\n";
    out += chunks ? "Transfer-Encoding: chunked\r\n\r\n" : "\r\n";

    constexpr qsizetype pieceSize = 8191;
    const qsizetype cut = std::max(answer.dropAfter, answer.stallAfter);
    const QByteArray body = cut < 0 ? answer.body : answer.body.left(cut);
    for (qsizetype at = 0; at < body.size(); at += pieceSize) {
        const QByteArray piece = body.mid(at, pieceSize);
        out += chunks ? QByteArray::number(piece.size(), 16) + "\r\n" + piece + "\r\n" : piece;
    }
    if (chunks && body.size() == answer.body.size())
        out += "0\r\n\r\n";

    socket.write(out);
    while (socket.bytesToWrite() + socket.encryptedBytesToWrite() > 0
           && socket.waitForBytesWritten()) {
    }
    while (answer.stallAfter >= 0 && !m_closing)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

} // namespace riffle::test

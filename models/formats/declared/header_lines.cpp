#include "formats/declared/header_lines.h"

#include "core/wording.h"

#include <QStringDecoder>

namespace riffle {

char lineEndOf(std::string_view head)
{
    const bool returnsOnly =
        head.find('\n') == std::string_view::npos
        && head.substr(0, head.size() - 1).find('\r') != std::string_view::npos;
    return returnsOnly ? '\r' : '\n';
}

std::string headAsUtf8(std::string_view head)
{
    const QByteArrayView bytes(head.data(), qsizetype(head.size()));
    const auto encoding = QStringConverter::encodingForData(bytes);
    return encoding ? QString(QStringDecoder(*encoding)(bytes)).toStdString() : std::string(head);
}

HeaderLines::HeaderLines(Input &input, Job &job)
    : m_file(input.displayName())
    , m_live(input.isLive())
    , m_job(job)
    , m_stream(input.open(job))
{
    readMore();
    m_lineEnd = lineEndOf(m_unread);
}

bool HeaderLines::readMore()
{
    m_job.checkpoint();
    const std::size_t kept = m_unread.size();
    const std::size_t wanted = std::max(kept, 64 * KiB);
    Bytes buffer(kept + wanted);
    std::ranges::copy(m_unread, buffer.data());
    buffer.resize(kept + m_stream->read({buffer.data() + kept, wanted}));
    m_buffer.swap(buffer);
    m_unread = asText(m_buffer);
    return m_unread.size() > kept;
}

std::optional<std::string_view> HeaderLines::next()
{
    do {
        if (m_position.offset + m_unread.size() > 2 * longestRecord) {
            throw Error(
                place(),
                tr("The header is longer than the limit of %1 MiB.").arg(2 * longestRecord / MiB));
        }
    } while (m_unread.find(m_lineEnd) == std::string_view::npos && readMore());
    if (m_unread.empty())
        return std::nullopt;
    const std::string_view line = m_unread.substr(0, m_unread.find(m_lineEnd));
    const std::size_t size = std::min(line.size() + 1, m_unread.size());
    m_unread.remove_prefix(size);
    m_position.offset += size;
    ++m_position.line;
    return line;
}

LineLayout HeaderLines::layoutOfRest(std::size_t columns)
{
    if (!m_live)
        readMore();
    const std::size_t lines = countByte(m_unread, m_lineEnd);
    return {m_position, m_lineEnd, columns, lines > 0 ? m_unread.size() / lines : 64 * KiB};
}

} // namespace riffle

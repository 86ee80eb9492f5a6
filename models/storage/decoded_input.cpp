#include "storage/decoded_input.h"

#include "core/buffer.h"
#include "core/resources.h"
#include "core/wording.h"
#include "storage/inputs/file_input.h"
#include "storage/inputs/spool.h"
#include "storage/inputs/streams.h"
#include "storage/open_input.h"

#include <QStringDecoder>
#include <QStringEncoder>

namespace riffle {

namespace {

class TextDecoder final : public Decoder
{
public:
    TextDecoder(std::shared_ptr<Input> input, const QByteArray &encoding)
        : m_cursor(std::move(input))
        , m_encoding(encoding)
        , m_decoder(encoding.constData())
    {
    }

    std::optional<std::size_t> decode(std::span<char> out, Job &job) override
    {
        if (m_unread.empty()) {
            const std::size_t count = m_cursor.read(m_buffer, job);
            if (count == 0) {
                requireWholeLastCharacter();
                return 0;
            }
            convert(QByteArrayView(m_buffer.data(), qsizetype(count)));
        }
        const std::size_t count = m_unread.copy(out.data(), out.size());
        m_unread.remove_prefix(count);
        return count > 0 ? std::optional(count) : std::nullopt;
    }

    double fraction() const override { return m_cursor.fraction(); }

private:
    void convert(QByteArrayView bytes)
    {
        const QString text = m_decoder(bytes);
        m_utf8 = m_encoder(text);
        if (m_decoder.hasError() || m_encoder.hasError()) {
            m_line +=
                std::uint64_t(text.left(text.indexOf(QChar::ReplacementCharacter)).count(u'\n'));
            throw undecodable();
        }
        m_unread = {m_utf8.constData(), std::size_t(m_utf8.size())};
        m_line += std::uint64_t(m_utf8.count('\n'));
    }

    /// Qt drops half a character at the end without a word. It shows when more bytes follow: zeros
    /// are a character by themselves in every encoding, and no part of one that makes a zero.
    void requireWholeLastCharacter()
    {
        const QString text = m_decoder(QByteArray(4, '\0'));
        m_utf8 = m_encoder(text);
        const bool wide = text.size() < 3;
        if (m_decoder.hasError() || m_encoder.hasError() || text.count(QChar()) != text.size()
            || (wide && m_cursor.position() % 2 != 0))
            throw undecodable();
    }

    Error undecodable() const
    {
        return {{.file = m_cursor.input().displayName(), .line = m_line},
                tr("The text is not valid %1.").arg(QString::fromUtf8(m_encoding)),
                tr("Choose the encoding that the file was saved in.")};
    }

    Cursor m_cursor;
    QByteArray m_encoding;
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringEncoder::Utf8};
    Bytes m_buffer{64 * KiB};
    QByteArray m_utf8;
    std::string_view m_unread;
    std::uint64_t m_line = 1;
};

} // namespace

std::shared_ptr<Input> asUtf8(std::shared_ptr<Input> input, const QString &encodingName, Job &job)
{
    const QByteArray head = readHead(*input, job, 4);
    QByteArray encoding = encodingName.toUtf8();
    if (encoding.isEmpty()) {
        const auto marked = QStringConverter::encodingForData(head);
        encoding = QStringConverter::nameForEncoding(marked.value_or(QStringConverter::Utf8));
    }
    if (QStringConverter::encodingForName(encoding) == QStringConverter::Utf8) {
        const QByteArray mark = "\xEF\xBB\xBF";
        if (!head.startsWith(mark))
            return input;
        return sliceOf(input, std::uint64_t(mark.size()), {}, Origin::derivedFrom(input, encoding));
    }
    if (!QStringDecoder(encoding.constData()).isValid()) {
        throw Error::wrongCall(tr("Riffle knows no encoding called “%1”.").arg(encodingName),
                               tr("Try UTF-8, windows-1252, ISO-8859-1, UTF-16LE or Shift_JIS."));
    }
    return spooledInput([=] { return std::make_unique<TextDecoder>(input, encoding); },
                        Origin::derivedFrom(input, encoding), {.live = input->isLive()});
}

} // namespace riffle

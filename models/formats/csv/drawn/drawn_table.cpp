#include "formats/csv/drawn/drawn_table.h"

#include "core/buffer.h"
#include "core/wording.h"
#include "formats/csv/drawn/drawing.h"
#include "formats/text/text_blocks.h"
#include "formats/text/utf8.h"
#include "storage/inputs/spool.h"
#include "storage/inputs/streams.h"
#include "storage/open_input.h"

namespace riffle::csv {

namespace {

char delimiterFor(const Drawing &drawing)
{
    return drawing.hasBars() ? '|' : '\t';
}

class Undrawer final : public Decoder
{
public:
    Undrawer(std::shared_ptr<Input> input, Drawing drawing)
        : m_cursor(std::move(input))
        , m_drawing(std::move(drawing))
    {
    }

    std::optional<std::size_t> decode(std::span<char> out, Job &job) override
    {
        if (m_made.empty() && !m_ended)
            readOn(job);
        const std::size_t count = m_made.copy(out.data(), out.size());
        m_made.erase(0, count);
        return count > 0 || m_ended ? std::optional(count) : std::nullopt;
    }

    double fraction() const override { return m_cursor.fraction(); }

private:
    void readOn(Job &job)
    {
        std::size_t searched = m_unread.size();
        const std::size_t count = m_cursor.read(m_buffer, job);
        m_ended = count == 0;
        m_unread.append(m_buffer.data(), count);
        // What is too long goes on as it is, for the reader to refuse.
        if (m_ended ? !m_unread.empty() : m_unread.size() > 2 * longestRecord)
            m_unread += '\n';
        std::size_t start = 0;
        for (std::size_t end; (end = m_unread.find('\n', searched)) != std::string::npos;
             searched = start = end + 1)
            take(std::string_view(m_unread).substr(start, end - start));
        m_unread.erase(0, start);
        if (m_ended)
            endRow();
    }

    void take(std::string_view bytes)
    {
        const qsizetype belowHeader = m_lines++ - m_drawing.linesAbove();
        bytes.remove_suffix(bytes.ends_with('\r'));
        if (belowHeader < 0 || bytes.size() > longestRecord) {
            m_made.append(bytes) += '\n';
            return;
        }
        requireUtf8(bytes, {m_cursor.input().displayName(), std::uint64_t(m_lines)});
        const QString line = toQString(bytes);
        const bool isComment = belowHeader > 1 && m_drawing.isComment(line);
        const QStringList cells =
            belowHeader == 1 || isComment ? QStringList() : m_drawing.cellsOf(line);
        if (cells.isEmpty()) {
            endRow();
            m_made.append(belowHeader == 1 ? "---" : m_drawing.isSeparator(line) ? "" : bytes);
            m_made += '\n';
        } else if (m_rowBytes > longestRecord || !m_drawing.extend(m_row, cells)) {
            endRow();
            m_row = cells;
        }
        m_rowBytes += bytes.size();
    }

    void endRow()
    {
        m_rowBytes = 0;
        if (m_row.isEmpty())
            return;
        const QChar delimiter = QLatin1Char(delimiterFor(m_drawing));
        if (m_row.count(QString()) == m_row.size())
            m_row.first() = QStringLiteral("?");
        for (QString &cell : m_row) {
            const bool likeComment = cell.startsWith(u'#') || cell.startsWith(u'%');
            if (likeComment || cell.contains(delimiter) || cell.contains(u'"')
                || cell.contains(u'\n'))
                cell = u'"' + cell.replace(u'"', QStringLiteral("\"\"")) + u'"';
        }
        m_made.append(std::exchange(m_row, {}).join(delimiter).toStdString()) += '\n';
    }

    Cursor m_cursor;
    const Drawing m_drawing;
    Bytes m_buffer{64 * KiB};
    std::string m_unread;
    qsizetype m_lines = 0;
    QStringList m_row; ///< The next line may continue it.
    std::size_t m_rowBytes = 0;
    std::string m_made;
    bool m_ended = false;
};

} // namespace

std::shared_ptr<Input> undrawn(std::shared_ptr<Input> input, ReadOptions &options, Job &job)
{
    if (input->isLive())
        return input;
    const QByteArray head = readHead(*input, job, 64 * KiB);
    const std::optional<Drawing> drawing =
        Drawing::in({head.constData(), std::size_t(head.size())});
    if (!drawing || options.delimiter.value_or(delimiterFor(*drawing)) != delimiterFor(*drawing))
        return input;
    options.delimiter = delimiterFor(*drawing);
    options.quote = '"';
    options.backslashEscapes = false;
    options.header = options.header.value_or(true);
    options.skip = options.skip.value_or(drawing->linesAbove());
    return spooledInput(
        [input, drawing = *drawing] { return std::make_unique<Undrawer>(input, drawing); },
        Origin::derivedFrom(input, "undrawn"));
}

} // namespace riffle::csv

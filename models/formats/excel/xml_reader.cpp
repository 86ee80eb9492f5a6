#include "formats/excel/xml_reader.h"

#include "core/error.h"
#include "core/parallel.h"
#include "core/resources.h"

namespace riffle::excel {

namespace {

constexpr std::size_t firstPieceBytes = 64 * KiB;
constexpr std::size_t pieceBytes = 256 * KiB;

/// Cuts the document after what look like its items' end tags. Another parser can take the piece
/// that follows, once it has been through the document's opening: all up to the end of the first
/// item. Where a cut proves to lie in a comment or the like, one parser goes on across it.
class ListReader
{
public:
    ListReader(Input &input, Job &job, std::string_view item,
               const std::function<XmlHandlers()> &makeHandlers)
        : m_input(input)
        , m_job(job)
        , m_item(item)
        , m_makeHandlers(makeHandlers)
    {
        m_parser->handlers = makeHandlers();
    }

    void run()
    {
        m_rest = read(firstPieceBytes);
        m_opening = takeOpening();
        m_parser->parse(m_opening, false);
        if (!m_endTag.empty())
            m_depth = m_parser->depthAfterEndTag();
        if (!deliver())
            return;
        if (m_ended) {
            m_parser->parse(m_rest, true);
            deliver();
            return;
        }
        Workers(m_job, 16 * pieceBytes).run([this](std::uint64_t index, std::size_t) {
            return task(index);
        });
    }

private:
    struct Piece
    {
        std::string text;
        bool followsItem = false;
        bool last = false;
    };

    std::optional<Commit> task(std::uint64_t index)
    {
        Relay::Turn turn(m_reading, index);
        if (!turn.wait() || m_ended || m_stopped)
            return std::nullopt;
        Piece piece = nextPiece();
        turn.pass();
        const std::shared_ptr<XmlParser> ahead = parsedAhead(piece);
        return [this, ahead, piece = std::move(piece)] {
            if (m_stopped)
                return;
            if (ahead && m_parser->depthAfterEndTag() == m_depth)
                m_parser = ahead;
            else
                m_parser->parse(piece.text, piece.last);
            m_stopped = !deliver();
        };
    }

    std::shared_ptr<XmlParser> parsedAhead(const Piece &piece) const
    {
        if (!piece.followsItem || !m_depth)
            return nullptr;
        try {
            auto parser = std::make_shared<XmlParser>(m_input.displayName());
            parser->parse(m_opening, false);
            parser->handlers = m_makeHandlers();
            parser->parse(piece.text, piece.last);
            return parser;
        } catch (const Error &) {
            return nullptr; // Unless the cut caused it, it is met again in its turn.
        }
    }

    /// Also learns how this document spells the end tag, which may have a prefix.
    std::string takeOpening()
    {
        const std::size_t name = m_item.empty() ? std::string::npos
                                                : std::min(m_rest.find("</" + m_item + '>'),
                                                           m_rest.find(':' + m_item + '>'));
        const std::size_t tag = m_rest.rfind('<', name);
        if (name == std::string::npos || tag == std::string::npos)
            return std::exchange(m_rest, {});
        m_endTag = m_rest.substr(tag, m_rest.find('>', name) + 1 - tag);
        m_restFollowsItem = true;
        const std::size_t end = tag + m_endTag.size();
        return std::exchange(m_rest, m_rest.substr(end)).substr(0, end);
    }

    Piece nextPiece()
    {
        Piece piece{std::exchange(m_rest, {}) + read(pieceBytes), m_restFollowsItem, m_ended};
        const std::size_t tag =
            m_depth && !m_ended ? piece.text.rfind(m_endTag) : std::string::npos;
        m_restFollowsItem = tag != std::string::npos;
        if (m_restFollowsItem) {
            m_rest = piece.text.substr(tag + m_endTag.size());
            piece.text.resize(tag + m_endTag.size());
        }
        return piece;
    }

    std::string read(std::size_t size)
    {
        std::string bytes(size, 0);
        bytes.resize(m_stream->read(bytes));
        m_ended = bytes.size() < size;
        m_job.report(m_bytesRead += bytes.size(), m_input.estimatedSize());
        return bytes;
    }

    bool deliver() const { return !m_parser->handlers.deliver || m_parser->handlers.deliver(); }

    Input &m_input;
    Job &m_job;
    const std::string m_item;
    const std::function<XmlHandlers()> &m_makeHandlers;
    std::string m_opening;
    std::string m_endTag;
    std::optional<int> m_depth; ///< Between the items. Unset where the document cannot be cut.

    Relay m_reading;
    const std::unique_ptr<Stream> m_stream = m_input.open(m_job);
    std::uint64_t m_bytesRead = 0;
    std::string m_rest;
    bool m_restFollowsItem = false;
    bool m_ended = false;

    /// The one that took the last piece that was committed.
    std::shared_ptr<XmlParser> m_parser = std::make_shared<XmlParser>(m_input.displayName());
    std::atomic<bool> m_stopped = false;
};

} // namespace

void readXml(Input &input, Job &job, const XmlHandlers &handlers)
{
    readXmlList(input, job, {}, [&] { return handlers; });
}

void readXmlList(Input &input, Job &job, std::string_view item,
                 const std::function<XmlHandlers()> &makeHandlers)
{
    ListReader(input, job, item, makeHandlers).run();
}

} // namespace riffle::excel

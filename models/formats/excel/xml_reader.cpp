#include "formats/excel/xml_reader.h"

#include "core/buffer.h"
#include "core/error.h"
#include "core/resources.h"
#include "core/wording.h"

#include <expat.h>

namespace riffle::excel {

namespace {

/// Names are too short for strlen() and memchr() to pay.
std::string_view withoutPrefix(const char *name)
{
    const char *end = name;
    for (; *end != 0; ++end)
        name = *end == ':' ? end + 1 : name;
    return {name, end};
}

class XmlReader
{
public:
    XmlReader(Input &input, const XmlHandlers &handlers)
        : m_input(input)
        , m_handlers(handlers)
    {
        XML_SetUserData(m_parser.get(), this);
        XML_SetElementHandler(m_parser.get(), guarded<&XmlReader::start>, guarded<&XmlReader::end>);
        XML_SetCharacterDataHandler(m_parser.get(), guarded<&XmlReader::addText>);
    }

    void run(Job &job)
    {
        const std::unique_ptr<Stream> stream = m_input.open(job);
        Bytes piece(64 * KiB);
        for (std::uint64_t done = 0, size = 1; size > 0 && !m_stopped; done += size) {
            job.checkpoint();
            job.report(done, m_input.estimatedSize());
            size = stream->read(piece);
            const XML_Status status = XML_Parse(m_parser.get(), piece.data(), int(size), size == 0);
            if (m_failure)
                std::rethrow_exception(m_failure);
            if (status == XML_STATUS_ERROR && !m_stopped)
                refuse(QString::fromUtf8(XML_ErrorString(XML_GetErrorCode(m_parser.get()))));
            // Excel allows 32,767 characters in a cell.
            m_bytesSinceTag += size;
            if (m_bytesSinceTag > 4 * MiB)
                refuse(tr("a tag or text is longer than 4 MiB"));
        }
    }

private:
    /// Exceptions must not pass through Expat.
    template<auto handler, typename... Arguments>
    static void guarded(void *reader, Arguments... arguments)
    {
        auto &self = *static_cast<XmlReader *>(reader);
        try {
            if (!self.m_stopped)
                (self.*handler)(arguments...);
        } catch (...) {
            self.m_failure = std::current_exception();
            self.m_stopped = true;
        }
    }

    void start(const char *name, const char **attributes)
    {
        constexpr int deepest = 100;
        if (++m_depth > deepest)
            refuse(tr("elements nest more than %1 deep").arg(deepest));
        m_text.clear();
        m_bytesSinceTag = 0;
        if (m_handlers.start)
            m_handlers.start({withoutPrefix(name), attributes});
    }

    void end(const char *name)
    {
        --m_depth;
        m_stopped = m_handlers.end && !m_handlers.end(withoutPrefix(name), asText(m_text));
        m_text.clear();
    }

    void addText(const char *text, int size) { m_text.append({text, std::size_t(size)}); }

    [[noreturn]] void refuse(const QString &why) const
    {
        throw Error({.file = m_input.displayName()}, tr("The workbook is damaged: %1.").arg(why),
                    tr("Get it again, or open it in a spreadsheet program and save it anew."));
    }

    Input &m_input;
    const XmlHandlers &m_handlers;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> m_parser{XML_ParserCreate(nullptr),
                                                                     XML_ParserFree};
    Bytes m_text;
    std::size_t m_bytesSinceTag = 0;
    int m_depth = 0;
    bool m_stopped = false;
    std::exception_ptr m_failure;
};

} // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const
{
    for (const char **pair = attributes; *pair; pair += 2) {
        if (withoutPrefix(pair[0]) == attribute)
            return pair[1];
    }
    return {};
}

void readXml(Input &input, Job &job, const XmlHandlers &handlers)
{
    XmlReader(input, handlers).run(job);
}

} // namespace riffle::excel

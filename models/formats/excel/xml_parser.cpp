#include "formats/excel/xml_parser.h"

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

} // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const
{
    for (const char **pair = attributes; *pair; pair += 2) {
        if (withoutPrefix(pair[0]) == attribute)
            return pair[1];
    }
    return {};
}

XmlParser::XmlParser(QString file)
    : m_file(std::move(file))
    , m_parser(XML_ParserCreate(nullptr), XML_ParserFree)
{
    XML_SetUserData(m_parser.get(), this);
    XML_SetElementHandler(m_parser.get(), guarded<&XmlParser::start>, guarded<&XmlParser::end>);
    XML_SetCharacterDataHandler(m_parser.get(), guarded<&XmlParser::addText>);
}

void XmlParser::parse(std::string_view piece, bool last)
{
    m_bytesTaken += std::ssize(piece);
    const XML_Status status = XML_Parse(m_parser.get(), piece.data(), int(piece.size()), last);
    if (m_failure)
        std::rethrow_exception(m_failure);
    if (status == XML_STATUS_ERROR)
        refuse(QString::fromUtf8(XML_ErrorString(XML_GetErrorCode(m_parser.get()))));
    // Excel allows 32,767 characters in a cell.
    m_bytesSinceTag += piece.size();
    if (m_bytesSinceTag > 4 * MiB)
        refuse(tr("a tag or text is longer than 4 MiB"));
}

std::optional<int> XmlParser::depthAfterEndTag() const
{
    return m_lastEndTagEnd == m_bytesTaken ? std::optional(m_depth) : std::nullopt;
}

/// Exceptions must not pass through Expat.
template<auto handler, typename... Arguments>
void XmlParser::guarded(void *parser, Arguments... arguments)
{
    auto &self = *static_cast<XmlParser *>(parser);
    try {
        if (!self.m_failure)
            (self.*handler)(arguments...);
    } catch (...) {
        self.m_failure = std::current_exception();
    }
}

void XmlParser::start(const char *name, const char **attributes)
{
    constexpr int deepest = 100;
    if (++m_depth > deepest)
        refuse(tr("elements nest more than %1 deep").arg(deepest));
    m_text.clear();
    m_bytesSinceTag = 0;
    if (handlers.start)
        handlers.start({withoutPrefix(name), attributes});
}

void XmlParser::end(const char *name)
{
    constexpr int depthOfRows = 2;
    if (--m_depth <= depthOfRows) {
        m_lastEndTagEnd =
            XML_GetCurrentByteIndex(m_parser.get()) + XML_GetCurrentByteCount(m_parser.get());
    }
    if (handlers.end)
        handlers.end(withoutPrefix(name), asText(m_text));
    m_text.clear();
}

void XmlParser::addText(const char *text, int size)
{
    m_text.append({text, std::size_t(size)});
}

void XmlParser::refuse(const QString &why) const
{
    throw Error({.file = m_file}, tr("The workbook is damaged: %1.").arg(why),
                tr("Get it again, or open it in a spreadsheet program and save it anew."));
}

} // namespace riffle::excel

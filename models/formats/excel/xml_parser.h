#pragma once

#include "core/buffer.h"

#include <QString>

#include <functional>
#include <memory>

struct XML_ParserStruct;

namespace riffle::excel {

/// The start of an element. Names come without their prefixes.
struct XmlElement
{
    std::string_view name;
    const char **attributes;

    /// Empty when it is absent.
    std::string_view operator[](std::string_view attribute) const;
};

struct XmlHandlers
{
    std::function<void(const XmlElement &)> start{};
    /// Takes the element's name and its text since the last tag.
    std::function<void(std::string_view name, std::string_view text)> end{};
    /// Called after each piece of the document, in their order. Returns whether to go on.
    std::function<bool()> deliver{};
};

/// Takes a document piece by piece, with Expat, which is several times as fast as QXmlStreamReader.
class XmlParser
{
public:
    explicit XmlParser(QString file);
    XmlParser(XmlParser &&) = delete;

    void parse(std::string_view piece, bool last);
    /// How many elements are open, if the last piece ended with an end tag.
    std::optional<int> depthAfterEndTag() const;

    XmlHandlers handlers;

private:
    template<auto handler, typename... Arguments>
    static void guarded(void *parser, Arguments... arguments);
    void start(const char *name, const char **attributes);
    void end(const char *name);
    void addText(const char *text, int size);
    [[noreturn]] void refuse(const QString &why) const;

    QString m_file;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct *)> m_parser;
    Bytes m_text;
    std::int64_t m_bytesTaken = 0;
    std::int64_t m_lastEndTagEnd = -1;
    std::size_t m_bytesSinceTag = 0;
    int m_depth = 0;
    std::exception_ptr m_failure;
};

} // namespace riffle::excel

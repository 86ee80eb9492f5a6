#include "formats/arff/header.h"

#include "core/wording.h"
#include "formats/arff/tokens.h"
#include "formats/declared/unique_names.h"
#include "formats/text/utf8.h"

namespace riffle::arff {

namespace {

using Kind = Attribute::Kind;

class HeaderReader
{
public:
    HeaderReader(HeaderLines &lines, Header &header)
        : m_lines(lines)
        , m_header(header)
    {
    }

    void read()
    {
        constexpr std::size_t mostAttributes = 250'000;
        for (std::string_view word = nextKeyword(); !isWord(word, "@data"); word = nextKeyword()) {
            if (isWord(word, "@relation"))
                readRelation();
            else if (isWord(word, "@attribute"))
                m_header.attributes.push_back(readAttribute());
            else
                throw Unreadable{
                    tr("Expected @attribute or @data but found %1.").arg(quotedExcerpt(word))};
            if (m_header.attributes.size() > mostAttributes)
                throw Unreadable{tr("There are more attributes than the limit of %1.")
                                     .arg(grouped(mostAttributes))};
        }
        if (m_header.attributes.empty() || !m_words.atEnd())
            throw Unreadable{tr("@data must stand on a line of its own, after the attributes.")};
    }

private:
    void skipToWord()
    {
        while (m_words.atEnd()) {
            const std::optional<std::string_view> line = m_lines.next();
            if (!line)
                throw Unreadable{tr("The file ends before its @data line.")};
            m_words = Words(*line);
        }
    }

    std::string_view nextKeyword()
    {
        m_words = Words({});
        skipToWord();
        return m_words.take();
    }

    std::string_view takeText(char closer)
    {
        m_arena.clear();
        const std::string_view text = unquoted(m_words.take(closer), m_arena);
        requireUtf8(text, m_lines.place());
        return text;
    }

    void readRelation()
    {
        QStringList words;
        while (!m_words.atEnd())
            words << toQString(takeText(','));
        m_header.relation = words.join(u' ');
    }

    Attribute readAttribute()
    {
        Attribute attribute{toQString(takeText('{'))};
        if (m_words.takeSign('{')) {
            readLabels(attribute);
            return attribute;
        }
        if (m_words.atEnd())
            throw Unreadable{tr("The attribute “%1” has no type.").arg(attribute.name)};
        const std::string_view type = m_words.take('[');
        if (isWord(type, "numeric") || isWord(type, "real"))
            attribute.kind = Kind::Numeric;
        else if (isWord(type, "integer"))
            attribute.kind = Kind::Integer;
        else if (isWord(type, "date"))
            readPattern(attribute);
        else if (isWord(type, "relational"))
            skipInnerAttributes();
        else if (!isWord(type, "string"))
            throw Unreadable{tr("%1 is no type of attribute. A name with blanks needs quotes.")
                                 .arg(quotedExcerpt(type))};
        return attribute;
    }

    void readLabels(Attribute &attribute)
    {
        attribute.kind = Kind::Nominal;
        for (skipToWord(); !m_words.takeSign('}'); skipToWord()) {
            if (isWord(m_words.rest().substr(0, 10), "@attribute"))
                throw Unreadable{
                    tr("The labels of “%1” have no closing brace.").arg(attribute.name)};
            const std::string_view label = takeText('}');
            if (!attribute.labels.add(label))
                throw Unreadable{tr("The label %1 is declared twice.").arg(quotedExcerpt(label))};
        }
    }

    void readPattern(Attribute &attribute)
    {
        attribute.patternText =
            m_words.atEnd() || m_words.takeSign('{') ? defaultDatePattern : takeText(',');
        attribute.pattern = DatePattern::compile(attribute.patternText);
        if (attribute.pattern) {
            attribute.kind = Kind::Date;
        } else {
            m_header.notes << Note{
                tr("Column “%1” is read as text, since Riffle does not know the date format %2.")
                    .arg(attribute.name, quotedExcerpt(attribute.patternText))};
        }
    }

    void skipInnerAttributes()
    {
        for (std::size_t depth = 1; depth > 0;) {
            const std::string_view word = nextKeyword();
            if (isWord(word, "@end")) {
                --depth;
            } else if (isWord(word, "@attribute")) {
                m_words.take('{');
                depth += !m_words.atEnd() && isWord(m_words.take(), "relational");
            } else {
                throw Unreadable{tr("A relational attribute has no @end line.")};
            }
        }
    }

    HeaderLines &m_lines;
    Header &m_header;
    Words m_words{{}};
    Arena m_arena;
};

Field fieldFor(const Attribute &attribute, bool fractions, bool hugeIntegers)
{
    if (attribute.kind == Kind::Nominal)
        return {attribute.name, Type::Category, attribute.labels.labels()};
    if (attribute.kind == Kind::Date)
        return {attribute.name, attribute.pattern->hasTime() ? Type::DateTime : Type::Date};
    if (attribute.kind == Kind::Integer && !fractions)
        return {attribute.name, Type::Integer};
    if (attribute.isNumber() && !hugeIntegers)
        return {attribute.name, Type::Real};
    return {.name = attribute.name, .freeText = true};
}

} // namespace

Header::Header(HeaderLines &lines)
{
    try {
        HeaderReader(lines, *this).read();
    } catch (const Unreadable &fault) {
        throw Error(lines.place(), fault.cause, tr("Correct the file’s header."));
    }
}

Schema Header::schemaFor(const Evidence &evidence) const
{
    Schema schema{.title = relation};
    for (std::size_t i = 0; i < attributes.size(); ++i)
        schema.fields.push_back(
            fieldFor(attributes[i], evidence[fractions(i)], evidence[hugeIntegers(i)]));
    if (evidence[weights()]) {
        schema.weight = schema.size();
        schema.fields.push_back({QStringLiteral("weight"), Type::Real});
    }
    makeNamesUnique(schema);
    return schema;
}

bool startsWithHeader(std::string_view head, const QString &fileName)
{
    const std::string text = headAsUtf8(head);
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line =
            trimmed(takeWhile(rest, [](char c) { return c != '\n' && c != '\r'; }));
        if (!line.empty() && !line.starts_with('%')) {
            const std::string_view word = line.substr(0, line.find_first_of(" \t"));
            // At the end of the head, the word may be cut short.
            return isWord(word, "@relation") || isWord(word, "@attribute")
                   || (line.starts_with('@') && fileName.endsWith(u".arff", Qt::CaseInsensitive));
        }
        takePrefix(rest, rest.substr(0, 1));
    }
    // Comments may fill all of the head.
    return text.find('%') != std::string::npos
           && (fileName.endsWith(u".arff", Qt::CaseInsensitive) || head.size() >= 4 * KiB);
}

} // namespace riffle::arff

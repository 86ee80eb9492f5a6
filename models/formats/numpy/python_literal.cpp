#include "formats/numpy/python_literal.h"

namespace riffle {

namespace {

class LiteralParser
{
public:
    explicit LiteralParser(QStringView text)
        : m_rest(text)
    {
    }

    QVariant whole()
    {
        const QVariant result = value(0);
        return m_rest.trimmed().isEmpty() ? result : QVariant();
    }

private:
    static constexpr int deepest = 32;

    bool take(QStringView token)
    {
        while (!m_rest.isEmpty() && m_rest.front().isSpace())
            m_rest = m_rest.mid(1);
        if (!m_rest.startsWith(token))
            return false;
        m_rest = m_rest.mid(token.size());
        return true;
    }

    QVariant value(int depth)
    {
        if (depth > deepest)
            return {};
        if (take(u"{"))
            return dictionary(depth);
        if (take(u"("))
            return list(u")", depth);
        if (take(u"["))
            return list(u"]", depth);
        if (take(u"'") || take(u"u'"))
            return string(u'\'');
        if (take(u"\""))
            return string(u'"');
        if (take(u"True"))
            return true;
        if (take(u"False"))
            return false;
        return number();
    }

    QVariant dictionary(int depth)
    {
        QVariantMap entries;
        while (!take(u"}")) {
            const QVariant key = value(depth + 1);
            const QVariant entry = key.isValid() && take(u":") ? value(depth + 1) : QVariant();
            if (!entry.isValid())
                return {};
            entries[key.toString()] = entry;
            take(u",");
        }
        return entries;
    }

    QVariant list(QStringView close, int depth)
    {
        QVariantList items;
        while (!take(close)) {
            items.push_back(value(depth + 1));
            if (!items.back().isValid())
                return {};
            take(u",");
        }
        return items;
    }

    QVariant string(QChar quote)
    {
        QString text;
        while (!m_rest.isEmpty()) {
            const QChar next = m_rest.front();
            m_rest = m_rest.mid(1);
            if (next == quote)
                return text;
            text += next == u'\\' && !m_rest.isEmpty() ? escaped() : QString(next);
        }
        return {};
    }

    QString escaped()
    {
        const QChar mark = m_rest.front();
        const qsizetype digits = mark == u'x' ? 2 : mark == u'u' ? 4 : mark == u'U' ? 8 : 0;
        const char32_t code = m_rest.mid(1, digits).toUInt(nullptr, 16);
        m_rest = m_rest.mid(1 + digits);
        if (digits > 0)
            return QString::fromUcs4(&code, 1);
        const qsizetype control = QStringView(u"nrt").indexOf(mark);
        return control < 0 ? mark : QStringView(u"\n\r\t")[control];
    }

    QVariant number()
    {
        const auto end = std::ranges::find_if_not(m_rest, [](QChar c) { return c.isDigit(); });
        const qsizetype length = end - m_rest.begin();
        bool valid = false;
        const qulonglong result = m_rest.first(length).toULongLong(&valid);
        m_rest = m_rest.mid(length);
        take(u"L"); // Python 2 marks long integers.
        return valid ? QVariant(result) : QVariant();
    }

    QStringView m_rest;
};

} // namespace

QVariant parsePythonLiteral(QStringView text)
{
    return LiteralParser(text).whole();
}

std::string pythonString(const QString &text)
{
    std::string literal = "'";
    for (const char32_t code : text.toStdU32String()) {
        if (code >= ' ' && code <= '~' && code != '\'' && code != '\\')
            literal += char(code);
        else
            literal += QString::asprintf("\\U%08x", unsigned(code)).toStdString();
    }
    return literal + "'";
}

} // namespace riffle

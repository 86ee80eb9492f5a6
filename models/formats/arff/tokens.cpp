#include "formats/arff/tokens.h"

#include "core/wording.h"
#include "formats/text/escaping.h"

namespace riffle::arff {

namespace {

constexpr std::string_view escapedLetters = "nrtabfv";
constexpr std::string_view escapedControls = "\n\r\t\a\b\f\v";

/// Takes what follows a backslash. An octal escape names a character, not a byte.
char *putUnescaped(std::string_view &text, char *out)
{
    unsigned code = 0;
    std::size_t digits = 0;
    for (; digits < std::min<std::size_t>(3, text.size()) && text[digits] >= '0'
           && text[digits] <= '7' && code < 32;
         ++digits)
        code = code * 8 + unsigned(text[digits] - '0');
    if (digits == 0) {
        const std::size_t letter = escapedLetters.find(text.front());
        *out++ = letter == std::string_view::npos ? text.front() : escapedControls[letter];
    } else if (code < 0x80) {
        *out++ = char(code);
    } else {
        *out++ = char(0xc0 | code >> 6);
        *out++ = char(0x80 | (code & 0x3f));
    }
    text.remove_prefix(std::max<std::size_t>(digits, 1));
    return out;
}

char *putOctalEscape(char byte, char *out)
{
    *out++ = '\\';
    for (const int shift : {6, 3, 0})
        *out++ = char('0' + (byte >> shift & 7));
    return out;
}

/// Weka's tokenizer is sure of nothing outside ASCII, so that is quoted too.
bool needsQuotes(char c)
{
    return std::int8_t(c) <= ' ' || c == ',' || c == '%' || c == '\\' || c == '{' || c == '}'
           || isQuote(c);
}

} // namespace

std::size_t wordSize(std::string_view text, char closer)
{
    if (text.empty() || !isQuote(text.front()))
        return takeWhile(text,
                         [=](char c) { return c != ',' && c != '%' && c != closer && !isBlank(c); })
            .size();
    for (std::size_t end = text.find(text.front(), 1); end != std::string_view::npos;
         end = text.find(text.front(), end + 1)) {
        if ((end - text.find_last_not_of('\\', end - 1)) % 2 == 1)
            return end + 1;
    }
    return 0;
}

bool Words::takeSign(char sign)
{
    if (!takePrefix(m_rest, {&sign, 1}))
        return false;
    skipGaps();
    return true;
}

std::string_view Words::take(char closer)
{
    const std::string_view word = m_rest.substr(0, wordSize(m_rest, closer));
    if (word.empty()) {
        throw Unreadable{!atEnd() && isQuote(m_rest.front())
                             ? tr("A quote is not closed on its line.")
                             : tr("A value is lacking.")};
    }
    m_rest.remove_prefix(word.size());
    skipGaps();
    return word;
}

std::string_view unquoted(std::string_view word, Arena &arena)
{
    if (word.empty() || !isQuote(word.front()))
        return word;
    std::string_view text = word.substr(1, word.size() - 2);
    if (!mayHoldMark(text, '\\'))
        return text;
    char *const start = arena.room(text.size());
    for (char *out = start;; out = putUnescaped(text, out)) {
        out = takeToUnescape(text, {.quote = word.front()}, out);
        if (text.size() < 2)
            return arena.keep(std::size_t(out - start));
        text.remove_prefix(1);
    }
}

char *putWord(std::string_view text, char *out)
{
    if (!text.empty() && text != "?" && std::ranges::none_of(text, needsQuotes))
        return std::ranges::copy(text, out).out;
    *out++ = '\'';
    out = putEscaped(text, '\'', out, putOctalEscape);
    *out++ = '\'';
    return out;
}

} // namespace riffle::arff

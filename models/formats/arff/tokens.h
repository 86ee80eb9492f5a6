#pragma once

#include "core/arena.h"
#include "formats/values/words.h"

#include <QString>

// ARFF's words, as Weka reads and writes them.

namespace riffle::arff {

/// Text that breaks the format. Whoever knows the line reports it.
struct Unreadable
{
    QString cause;
};

constexpr bool isQuote(char c)
{
    return c == '\'' || c == '"';
}

/// How long the word at the front of the text is, quotes included; 0 for a quote that is never
/// closed. `closer` ends a bare word too, as a comma, a blank and a comment do.
std::size_t wordSize(std::string_view text, char closer = ',');

/// What is left of one line. Commas and blanks only separate words, and % starts a comment.
class Words
{
public:
    explicit Words(std::string_view line)
        : m_rest(line)
    {
        skipGaps();
    }

    bool atEnd() const { return m_rest.empty() || m_rest.front() == '%'; }
    std::string_view rest() const { return m_rest; }
    /// Takes the sign if it comes next.
    bool takeSign(char sign);
    /// With its quotes. Throws Unreadable.
    std::string_view take(char closer = ',');

    bool afterComma() const { return m_gap.find(',') != std::string_view::npos; }
    /// A comment starts right after the last word, as in 50%.
    bool endsInTouchingComment() const { return m_gap.empty() && m_rest.starts_with('%'); }

private:
    void skipGaps()
    {
        m_gap = takeWhile(m_rest, [](char c) { return c == ',' || isBlank(c); });
    }

    std::string_view m_rest;
    std::string_view m_gap;
};

/// A word without its quotes and escapes: a view into it, or into `arena`.
std::string_view unquoted(std::string_view word, Arena &arena);

/// The most bytes that putWord() writes for each of the text's, and beside them.
constexpr std::size_t longestEscape = 4;
/// Writes the text, in quotes where it needs them, and returns the end. `out` has Buffer's padding.
char *putWord(std::string_view text, char *out);

} // namespace riffle::arff

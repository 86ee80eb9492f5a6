#pragma once

#include <string_view>

// The escapes that CSV, JSON and ARFF share, with vector instructions. Each function takes what it
// has dealt with off the front of `text`, and returns the end of what it wrote. It may touch 64
// bytes beyond that end, which Buffer's padding allows.

namespace riffle {

/// The mark stands before itself and before the quote. A backslash also makes \n, \r and \t.
struct Escaping
{
    char mark = '\\';
    char quote = '"';
};

/// Where the mark is a backslash, stops at any other control character.
char *takeToEscape(std::string_view &text, Escaping escaping, char *out);

/// False for a text that can be used as it stands. One of middling length is not looked at, since
/// that would take about as long as unescaping it.
inline bool mayHoldMark(std::string_view text, char mark)
{
    return (text.size() > 128 && text.size() < 4096) || text.find(mark) != std::string_view::npos;
}

/// Stops at a mark that starts any other escape, or none.
char *takeToUnescape(std::string_view &text, Escaping escaping, char *out);

/// Escapes all of the text with backslashes. `putControl(byte, out)` spells the rarer control
/// characters.
template<typename PutControl>
char *putEscaped(std::string_view text, char quote, char *out, PutControl putControl)
{
    for (;; text.remove_prefix(1)) {
        out = takeToEscape(text, {.quote = quote}, out);
        if (text.empty())
            return out;
        out = putControl(text.front(), out);
    }
}

} // namespace riffle

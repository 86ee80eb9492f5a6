#include "formats/values/cell_run.h"

#include "formats/text/escaping.h"
#include "formats/values/words.h"

namespace riffle {

namespace {

/// Nothing when a quote stands alone, as in "a" or "b", whose outer quotes are text as well.
std::optional<std::string_view> withoutDoubledQuotes(std::string_view text, char quote,
                                                     Arena &arena)
{
    if (!mayHoldMark(text, quote))
        return text;
    char *const start = arena.room(text.size());
    const char *end = takeToUnescape(text, {quote, quote}, start);
    return text.empty() ? std::optional(arena.keep(std::size_t(end - start))) : std::nullopt;
}

/// A backslash before a letter or digit is text, as in C:\data.
std::string_view withoutBackslashes(std::string_view text, Arena &arena)
{
    if (text.find('\\') == std::string_view::npos)
        return text;
    char *const start = arena.room(text.size());
    char *out = start;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\' && at + 1 < text.size() && !isLetter(text[at + 1])
            && !isDigit(text[at + 1]))
            ++at;
        *out++ = text[at];
    }
    return arena.keep(std::size_t(out - start));
}

} // namespace

CellText undress(std::string_view raw, const CellStyle &style, Arena &arena)
{
    const std::string_view bare = trimmed(raw);
    if (bare.empty() || bare == "?" || (style.quoted != Quoted::AsNeeded && isNullWord(bare)))
        return {.text = bare, .missing = true};
    if (style.quote != 0 && bare.size() > 1 && bare.front() == style.quote
        && bare.back() == style.quote) {
        const std::string_view inner = bare.substr(1, bare.size() - 2);
        if (inner.empty())
            return {.text = inner, .missing = style.quoted == Quoted::All};
        if (style.backslashEscapes && inner.find('\\') != std::string_view::npos)
            return {withoutBackslashes(inner, arena)};
        if (const auto text = withoutDoubledQuotes(inner, style.quote, arena))
            return {*text};
    }
    while (raw.back() == '\r')
        raw.remove_suffix(1);
    const std::string_view text = style.padded ? bare : raw;
    return {style.backslashEscapes ? withoutBackslashes(text, arena) : text};
}

} // namespace riffle

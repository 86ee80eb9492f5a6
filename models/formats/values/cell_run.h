#pragma once

#include "core/arena.h"

#include <cstdint>
#include <string_view>

namespace riffle {

/// Which cells a file puts in quotes. That tells how it spells a missing text.
enum class Quoted : std::uint8_t {
    AsNeeded,
    Texts, ///< So a bare NA is none.
    All,   ///< Even numbers, so "" is all that it has for a missing cell.
};

/// What may surround or stand in a cell's text without being part of it.
struct CellStyle
{
    char quote = '"'; ///< 0 when quotes are only text.
    bool backslashEscapes = false;
    bool padded = false; ///< Blanks around unquoted text are padding, as they are around numbers.
    Quoted quoted = Quoted::AsNeeded;

    bool operator==(const CellStyle &) const = default;
};

/// A cell without its quotes, escapes and padding.
struct CellText
{
    std::string_view text;
    bool missing = false; ///< Empty or a question mark and not in quotes, or see Quoted.
};

/// The result is a view into `raw` or, where it had escapes, into `arena`.
CellText undress(std::string_view raw, const CellStyle &style, Arena &arena);

/// The cells of one column, as they stand in a block of text with its margins (see TextBlock).
struct CellRun
{
    const char *text = nullptr;
    /// Row r's cell lies between the separators at bounds[r * stride] and bounds[r * stride + 1].
    /// The separator before the text is at UINT32_MAX.
    const std::uint32_t *bounds = nullptr;
    std::size_t stride = 1;
    std::size_t rows = 0;
    CellStyle style{};

    std::string_view raw(std::size_t row) const
    {
        const std::uint32_t begin = bounds[row * stride] + 1;
        return {text + begin, bounds[row * stride + 1] - begin};
    }
};

} // namespace riffle

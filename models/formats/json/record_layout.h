#pragma once

#include "formats/text/text_blocks.h"

namespace riffle::json {

/// How the objects of a file follow one another.
struct RecordLayout
{
    enum class Kind : std::uint8_t {
        Lines,    ///< One a line.
        Sequence, ///< One after another, on any number of lines.
        Array,
    };

    Kind kind = Kind::Lines;
    TextPosition firstRow{};

    static RecordLayout of(std::string_view head);
    TextFraming framing() const;
    /// The text of each record in a block, whether or not it is valid JSON.
    std::vector<std::string_view> recordsIn(std::string_view text) const;
};

bool isJsonTable(std::string_view head, const QString &fileName);

constexpr std::string_view jsonSpace = " \t\r\n";

constexpr std::string_view withoutTrailingSpace(std::string_view text)
{
    while (!text.empty() && std::uint8_t(text.back()) <= ' ')
        text.remove_suffix(1);
    return text;
}

} // namespace riffle::json

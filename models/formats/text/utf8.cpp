#include "formats/text/utf8.h"

#include "core/wording.h"
#include "formats/read_options.h"

#include <simdjson.h>

namespace riffle {

bool isUtf8(std::string_view text)
{
    // A call into the library takes longer than a look at a short text does.
    const auto isAscii = [](char c) { return std::uint8_t(c) < 0x80; };
    return (text.size() <= 16 && std::ranges::all_of(text, isAscii))
           || simdjson::validate_utf8(text);
}

void requireUtf8(std::string_view text, Place start, char lineEnd)
{
    if (simdjson::validate_utf8(text))
        return;
    std::string_view line;
    for (;; ++start.line) {
        line = text.substr(0, text.find(lineEnd));
        if (!simdjson::validate_utf8(line))
            break;
        text.remove_prefix(line.size() + 1);
    }
    const auto readAs = [](const QString &label, const char *encoding) {
        return Fix{label, ReadOptions{.encoding = QLatin1String(encoding)}.toJson()};
    };
    throw Error(std::move(start),
                tr("The text is not in the UTF-8 encoding: %1.").arg(quotedExcerpt(line)),
                tr("Name the encoding that the file was saved in."),
                {readAs(tr("Read as Western European"), "windows-1252"),
                 readAs(tr("Read as Central European"), "windows-1250"),
                 readAs(tr("Read as Cyrillic"), "windows-1251")});
}

} // namespace riffle

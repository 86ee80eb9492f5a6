#include "formats/text/json_string.h"

#include "formats/text/escaping.h"

namespace riffle {

char *putJsonString(std::string_view text, char *out)
{
    *out++ = '"';
    out = putEscaped(text, '"', out, [](char control, char *at) {
        at = std::copy_n("\\u00", 4, at);
        *at++ = char('0' + (control >> 4));
        *at++ = "0123456789abcdef"[control & 15];
        return at;
    });
    *out++ = '"';
    return out;
}

} // namespace riffle

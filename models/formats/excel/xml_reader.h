#pragma once

#include "storage/input.h"

#include <functional>
#include <string_view>

namespace riffle::excel {

/// The start of an element. Names come without their prefixes.
struct XmlElement
{
    std::string_view name;
    const char **attributes;

    /// Empty when it is absent.
    std::string_view operator[](std::string_view attribute) const;
};

struct XmlHandlers
{
    std::function<void(const XmlElement &)> start{};
    /// Takes the element's name and its text since the last tag, and returns whether to go on.
    std::function<bool(std::string_view name, std::string_view text)> end{};
};

/// Streams through a document with Expat, which is several times as fast as QXmlStreamReader.
void readXml(Input &input, Job &job, const XmlHandlers &handlers);

} // namespace riffle::excel

#pragma once

#include "core/buffer.h"

namespace riffle {

/// Finds the words of texts: runs of letters, marks and digits of any script, in lower case.
class WordSplitter
{
public:
    /// Valid until the next call.
    std::span<const std::string_view> split(std::string_view text);

private:
    Bytes m_lowered; ///< With a blank for all that is no part of a word.
    Buffer<std::uint32_t> m_edges;
    Buffer<std::string_view> m_words;
};

} // namespace riffle

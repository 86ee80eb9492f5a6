#include "steps/features/word_splitter.h"

#include "core/wording.h"

#include <array>

namespace riffle {

namespace {

constexpr auto loweredAscii = [] {
    std::array<char, 0x80> lowered{};
    for (int c = 0; c < 0x80; ++c) {
        const int lower = c | 0x20;
        lowered[c] = char(lower >= 'a' && lower <= 'z' ? lower : c >= '0' && c <= '9' ? c : ' ');
    }
    return lowered;
}();

/// Returns how many bytes it took.
std::size_t appendLoweredAscii(std::string_view text, Bytes &out)
{
    out.reserve(out.size() + text.size());
    char *lowered = out.end();
    std::size_t size = 0;
    for (; size < text.size() && std::uint8_t(text[size]) < 0x80; ++size)
        lowered[size] = loweredAscii[std::uint8_t(text[size])];
    out.extend(size);
    return size;
}

/// Takes the text up to where it has been ASCII for a while, and returns how many bytes that was.
std::size_t appendLoweredUnicode(std::string_view text, Bytes &out)
{
    constexpr std::size_t aWhile = 8;
    std::size_t size = 0;
    for (std::size_t i = 0; i < text.size() && i < size + aWhile; ++i)
        size = std::uint8_t(text[i]) < 0x80 ? size : i + 1;
    // The decoder would drop a leading byte order mark, and so join the words around it.
    if (text.starts_with("\xef\xbb\xbf"))
        out.append(' ');
    QList<uint> letters = toQString(text.substr(0, size)).toLower().toUcs4();
    for (uint &letter : letters)
        letter = QChar::isLetterOrNumber(letter) || QChar::isMark(letter) ? letter : ' ';
    out.append(QString::fromUcs4(reinterpret_cast<const char32_t *>(letters.data()), letters.size())
                   .toStdString());
    return size;
}

} // namespace

std::span<const std::string_view> WordSplitter::split(std::string_view text)
{
    m_lowered.assign(1, ' ');
    for (;;) {
        text.remove_prefix(appendLoweredAscii(text, m_lowered));
        if (text.empty())
            break;
        text.remove_prefix(appendLoweredUnicode(text, m_lowered));
    }
    m_lowered.append(' ');

    m_edges.resize(m_lowered.size());
    const char *lowered = m_lowered.data();
    std::uint32_t *edges = m_edges.data();
    std::size_t count = 0;
    for (std::size_t i = 1, size = m_lowered.size(); i < size; ++i) {
        edges[count] = std::uint32_t(i);
        count += (lowered[i] == ' ') != (lowered[i - 1] == ' ');
    }
    m_words.resize(count / 2);
    for (std::size_t word = 0; word < count / 2; ++word)
        m_words[word] = {lowered + edges[2 * word], lowered + edges[2 * word + 1]};
    return m_words;
}

} // namespace riffle

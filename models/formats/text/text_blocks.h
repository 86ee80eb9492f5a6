#pragma once

#include "core/source.h"
#include "storage/input.h"

#include <mutex>

namespace riffle {

/// The most bytes that one record of a text file may take.
constexpr std::size_t longestRecord = 64 * MiB;
/// How many bytes before and after a block's text may be read, so that parsers need no tail cases.
constexpr std::size_t textMargin = 64;

/// The start of a record.
struct TextPosition
{
    std::uint64_t offset = 0;
    std::uint64_t line = 1;
    std::uint64_t row = 0;
};

/// How a file's text falls into records.
struct TextFraming
{
    char lineEnd = '\n';
    /// How many bytes at the front of the text, which starts with a record, are whole records.
    /// When unset, every line is a record.
    std::function<std::size_t(std::string_view text)> wholeRecords{};
    std::size_t blockBytes = 256 * KiB;
    /// The last block holds at least this much of the file's end, so that a footer is seen whole.
    std::size_t tailBytes = 0;
};

/// Whole records, each with its line end, for one worker to parse.
struct TextBlock
{
    /// Never empty. The parser may overwrite it.
    std::span<char> text;
    std::uint64_t firstLine = 1;
    std::size_t lineEnds = 0; ///< As the file has them, where its last line may have none.
    bool last = false;
    /// To be called once, as early as possible, with the number of rows in the block: later blocks
    /// wait for it. Returns the number of the first row, or nothing when the scan is over.
    std::function<std::optional<std::uint64_t>(std::size_t rows)> number{};

    std::string_view view() const { return {text.data(), text.size()}; }
};

/// Reads a text file in blocks on all workers, and remembers where they start so that a later scan
/// can begin near any row. Any thread may call anything.
class TextBlocks
{
public:
    using Parser = std::function<Commit(TextBlock &block, std::size_t worker)>;

    TextBlocks(std::shared_ptr<Input> input, TextPosition firstRow, TextFraming framing);

    void scan(Job &job, const Scan &scan, const Parser &parse);
    std::optional<std::uint64_t> rowCount() const;
    std::uint64_t reachableRows() const;

private:
    class Pass;

    TextPosition positionBefore(std::uint64_t row) const;
    void remember(const TextPosition &position, bool isEnd);

    const std::shared_ptr<Input> m_input;
    const TextFraming m_framing;
    mutable std::mutex m_mutex;
    std::vector<TextPosition> m_index;
    std::uint64_t m_indexSpacing = 1;
    std::uint64_t m_reachableRows = 0;
    bool m_endSeen = false;
};

/// Wide and long rows get larger blocks, so that each block holds some of them.
std::size_t blockBytesFor(std::size_t rowBytes);

/// How many bytes at the front of the text are whole lines.
std::size_t wholeLines(std::string_view text, char lineEnd);

/// How often `byte` occurs in `text`.
std::size_t countByte(std::string_view text, char byte);

} // namespace riffle

#include "formats/text/text_blocks.h"

#include "core/wording.h"

#include <bit>

namespace riffle {

namespace {

/// A block, its cell bounds and a few parsed columns, as a multiple of the block's size.
constexpr std::size_t parserFootprint = 10;
constexpr std::size_t mostIndexEntries = std::size_t(1) << 17;
/// Up to this many rows are found sooner by one worker than by starting the others.
constexpr std::uint64_t fewRows = 20'000;

} // namespace

/// One scan. Each task reads a fixed stretch of bytes and owns the records that end in it. Three
/// short steps go in file order: reading a stream, handing on the unfinished record, and numbering.
class TextBlocks::Pass
{
public:
    Pass(TextBlocks &blocks, Job &job, const Scan &scan, const Parser &parse)
        : m_blocks(blocks)
        , m_input(*blocks.m_input)
        , m_framing(blocks.m_framing)
        , m_job(job)
        , m_scan(scan)
        , m_parse(parse)
        , m_headroom(std::max(m_framing.blockBytes, 32 * KiB))
        , m_start(blocks.positionBefore(scan.from))
        , m_next(m_start)
        , m_nextRow(m_start.row)
    {
        m_carry.assign(textMargin, 0);
    }

    void run()
    {
        if (!m_input.isRandomAccess())
            m_stream = m_input.open(m_job, m_start.offset);
        // A worker that waits for a live input's next bytes would hold up the end of the scan.
        const bool alone = m_input.isLive() || m_scan.until - m_start.row <= fewRows
                           || m_input.size().value_or(UINT64_MAX) < m_framing.blockBytes;
        Job single(1);
        Workers workers(alone ? single : m_job,
                        m_scan.bytesPerWorker + parserFootprint * m_framing.blockBytes);
        m_buffers.resize(workers.count());
        workers.run(
            [this](std::uint64_t index, std::size_t worker) { return task(index, worker); });
    }

private:
    std::optional<Commit> task(std::uint64_t index, std::size_t worker)
    {
        Relay::Turn numbering(m_numbering, index);
        Relay::Turn cutting(m_cutting, index);
        Bytes &buffer = m_buffers[worker];
        const std::optional<std::span<char>> fresh = read(index, buffer);
        if (!fresh)
            return std::nullopt;
        const std::size_t freshLines = countByte({fresh->data(), fresh->size()}, m_framing.lineEnd);

        if (!cutting.wait() || m_over)
            return std::nullopt;
        TextBlock block{.text = {}, .firstLine = m_next.line, .last = isLast(fresh->size())};
        block.text = cut(buffer, *fresh, freshLines, block.last);
        block.lineEnds = m_next.line - block.firstLine;
        TextPosition end = m_next;
        if (block.last)
            m_over = true;
        cutting.pass();

        const bool caughtUp =
            m_scan.preview && m_input.isLive() && fresh->size() < m_framing.blockBytes;
        block.number = [&](std::size_t rows) -> std::optional<std::uint64_t> {
            if (!numbering.wait() || m_nextRow >= m_scan.until)
                return std::nullopt;
            end.row = m_nextRow += rows;
            m_blocks.remember(end, block.last);
            m_job.report(end.offset, m_input.estimatedSize());
            if (end.row >= m_scan.until || (caughtUp && end.row >= m_blocks.reachableRows()))
                m_over = true;
            numbering.pass();
            return end.row - rows;
        };
        if (!block.text.empty())
            return m_parse(block, worker);
        block.number(0);
        return Commit();
    }

    bool isLast(std::size_t bytesRead) const
    {
        return bytesRead < (m_input.isLive() ? 1 : m_framing.blockBytes);
    }

    /// It starts at the same place in a cache line as the bytes do in the file. AMD processors copy
    /// four times slower to an address that is just past the source's within its page.
    std::span<char> roomIn(Bytes &buffer, std::uint64_t offset) const
    {
        constexpr std::size_t line = 64;
        buffer.resize(m_headroom + line + m_framing.blockBytes);
        char *const earliest = buffer.data() + m_headroom;
        return {earliest + (offset - std::uintptr_t(earliest)) % line, m_framing.blockBytes};
    }

    std::optional<std::span<char>> read(std::uint64_t index, Bytes &buffer)
    {
        Relay::Turn turn(m_reading, index);
        if (!turn.wait() || m_over)
            return std::nullopt;
        if (!m_stream)
            turn.pass();
        m_job.checkpoint();
        const std::uint64_t offset = m_start.offset + index * m_framing.blockBytes;
        const std::span<char> room = roomIn(buffer, offset);
        if (!m_stream) {
            if (offset >= m_input.size().value_or(0))
                return room.first(0);
            return room.first(m_input.open(m_job, offset)->read(room));
        }
        const std::size_t size = m_stream->read(room);
        if (!isLast(size))
            turn.pass();
        return room.first(size);
    }

    /// Joins the fresh bytes to what was carried over, returns the whole records among them and
    /// carries the rest on.
    std::span<char> cut(Bytes &buffer, std::span<char> fresh, std::size_t freshLines, bool last)
    {
        const std::size_t carried = m_carry.size() - textMargin;
        const bool isLong = m_carry.size() > m_headroom;
        std::span<char> text;
        if (isLong) {
            m_carry.append(fresh);
            text = {m_carry.data() + textMargin, carried + fresh.size()};
        } else {
            text = {fresh.data() - carried, carried + fresh.size()};
            std::copy_n(m_carry.data() + textMargin, carried, text.data());
        }
        m_carriedLines += freshLines;

        std::size_t size = last ? text.size() : wholeRecords({text.data(), text.size()});
        if (isLong && size == 0)
            return {};
        if (isLong)
            buffer.swap(m_carry);
        const std::span<char> rest = text.subspan(size);
        m_carry.assign(textMargin, 0);
        m_carry.append(rest);
        const std::size_t restLines = countByte({rest.data(), rest.size()}, m_framing.lineEnd);
        m_next.line += std::exchange(m_carriedLines, restLines) - restLines;
        m_next.offset += size;
        if (last && size > 0 && text.back() != m_framing.lineEnd)
            text.data()[size++] = m_framing.lineEnd;
        return {text.data(), size};
    }

    std::size_t wholeRecords(std::string_view text)
    {
        // A long record is looked at again only once it has grown by a share, to stay linear.
        if (text.size() < m_retryAt)
            return 0;
        if (!m_input.isLive())
            text.remove_suffix(std::min(text.size(), m_framing.tailBytes));
        const std::size_t size = m_framing.wholeRecords ? m_framing.wholeRecords(text)
                                                        : wholeLines(text, m_framing.lineEnd);
        if (size == 0 && text.size() >= longestRecord) {
            throw Error({.file = m_input.displayName(), .line = m_next.line},
                        tr("The record that starts here is longer than the limit of %1 MiB.")
                            .arg(longestRecord / MiB),
                        tr("Look for a quote on this line that is never closed."));
        }
        m_retryAt = size > 0 || text.size() < MiB ? 0
                                                  : std::min(text.size() + text.size() / 4,
                                                             longestRecord + m_framing.tailBytes);
        return size;
    }

    TextBlocks &m_blocks;
    Input &m_input;
    const TextFraming &m_framing;
    Job &m_job;
    const Scan &m_scan;
    const Parser &m_parse;
    /// Room before a worker's bytes for the unfinished record of the block before.
    const std::size_t m_headroom;
    const TextPosition m_start;
    std::vector<Bytes> m_buffers;
    std::atomic<bool> m_over = false;

    Relay m_reading;
    std::unique_ptr<Stream> m_stream;

    Relay m_cutting;
    TextPosition m_next;
    Bytes m_carry; ///< A margin, then the bytes that no block has taken yet.
    std::size_t m_carriedLines = 0;
    std::size_t m_retryAt = 0;

    Relay m_numbering;
    std::uint64_t m_nextRow;
};

std::size_t blockBytesFor(std::size_t rowBytes)
{
    return std::clamp(std::bit_ceil(64 * rowBytes), TextFraming().blockBytes, 2 * MiB);
}

std::size_t wholeLines(std::string_view text, char lineEnd)
{
    // Only the search forwards uses vector instructions.
    while (text.size() > KiB && text.find(lineEnd, text.size() - KiB) == std::string_view::npos)
        text.remove_suffix(KiB);
    return text.rfind(lineEnd) + 1;
}

TextBlocks::TextBlocks(std::shared_ptr<Input> input, TextPosition firstRow, TextFraming framing)
    : m_input(std::move(input))
    , m_framing(std::move(framing))
    , m_index{firstRow}
{
}

void TextBlocks::scan(Job &job, const Scan &scan, const Parser &parse)
{
    if (scan.from < scan.until)
        Pass(*this, job, scan, parse).run();
}

std::optional<std::uint64_t> TextBlocks::rowCount() const
{
    const std::scoped_lock lock(m_mutex);
    return m_endSeen ? std::optional(m_reachableRows) : std::nullopt;
}

std::uint64_t TextBlocks::reachableRows() const
{
    const std::scoped_lock lock(m_mutex);
    return m_reachableRows;
}

TextPosition TextBlocks::positionBefore(std::uint64_t row) const
{
    const std::scoped_lock lock(m_mutex);
    if (row == 0)
        return m_index.front();
    return *(std::ranges::upper_bound(m_index, row, {}, &TextPosition::row) - 1);
}

void TextBlocks::remember(const TextPosition &position, bool isEnd)
{
    const std::scoped_lock lock(m_mutex);
    m_reachableRows = std::max(m_reachableRows, position.row);
    m_endSeen |= isEnd;
    if (isEnd || position.offset < m_index.back().offset + m_indexSpacing)
        return;
    m_index.push_back(position);
    if (m_index.size() < mostIndexEntries)
        return;
    for (std::size_t i = 0; i < mostIndexEntries / 2; ++i)
        m_index[i] = m_index[2 * i];
    m_index.resize(mostIndexEntries / 2);
    m_indexSpacing = position.offset / m_index.size();
}

} // namespace riffle

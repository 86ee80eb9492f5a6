#pragma once

#include "formats/declared/header_lines.h"
#include "formats/declared/line_parser.h"
#include "formats/read_options.h"
#include "formats/text/bad_row_log.h"

namespace riffle {

/// A text file with one row a line, whose format supplies a LineParser. Its records are its lines.
class LineSource : public GuessedSource
{
public:
    /// The input is UTF-8.
    LineSource(const std::shared_ptr<Input> &input, const ReadOptions &options,
               const LineLayout &layout);

    std::optional<std::uint64_t> rowCount() const override { return m_blocks.rowCount(); }
    std::uint64_t reachableRows() const override { return m_blocks.reachableRows(); }
    std::unique_ptr<Batch> unpack(Records records) const override;
    QList<Note> notes() const override;
    std::uint64_t badRowCount() const override;
    void listBadRows(const std::function<void(const BadRow &)> &take) const override;

protected:
    virtual std::unique_ptr<LineParser> makeParser(const Guess &guess) const = 0;
    void read(Job &job, const Scan &scan, const Guess &guess, const Reader &reader) override;
    /// Skims with the parser's own quick look at each block.
    bool skim(Job &job, Evidence &evidence) override;

private:
    class Block;

    std::shared_ptr<const BadRowLog> badRows() const;

    const BadRows m_badRows;
    const char m_lineEnd;
    const TextPosition m_firstRow;
    const std::size_t m_batchRows;
    TextBlocks m_blocks;
    mutable std::mutex m_mutex;
    std::shared_ptr<const BadRowLog> m_setAside;
    std::uint64_t m_slipLine = UINT64_MAX;
    QString m_slip;
};

} // namespace riffle

#include "formats/declared/line_source.h"

#include "core/wording.h"
#include "formats/text/utf8.h"

namespace riffle {

namespace {

/// A batch holds no more cells than this, unless one row does.
constexpr std::size_t mostBatchCells = 1'000'000;

void parseAfresh(LineParser &parser, std::string_view text, const Evidence &known)
{
    parser.rows.clear();
    parser.faults.clear();
    parser.slip.reset();
    parser.evidence = known;
    parser.parse(text);
}

class LineBatch : public Batch
{
public:
    LineBatch(std::shared_ptr<const Schema> schema, const LineParser &parser)
        : Batch(std::move(schema), parser.rows.size())
        , m_parser(parser)
    {
    }

    const Column &values(std::size_t column, Column &) const override
    {
        return m_parser.values(column);
    }
    const Column &texts(std::size_t column, Column &scratch) const override
    {
        return m_parser.spell(column, scratch) ? scratch : Batch::texts(column, scratch);
    }
    Records records(Column &) const override { return m_parser.rows; }

private:
    const LineParser &m_parser;
};

class UnpackedLines final : public LineBatch
{
public:
    UnpackedLines(std::shared_ptr<const Schema> schema, std::unique_ptr<LineParser> parser,
                  Bytes text)
        : LineBatch(std::move(schema), *parser)
        , m_ownParser(std::move(parser))
        , m_text(std::move(text))
    {
    }

private:
    std::unique_ptr<LineParser> m_ownParser;
    Bytes m_text;
};

} // namespace

/// One block on its way to becoming batches: usually one, but several where rows are very wide.
class LineSource::Block
{
public:
    Block(const LineSource &source, TextBlock &block, LineParser &parser, const Evidence &known)
        : m_block(block)
        , m_parser(parser)
        , m_known(known)
        , m_file(source.input()->displayName())
    {
        if (source.m_lineEnd != '\n')
            std::ranges::replace(block.text, source.m_lineEnd, '\n');
        std::string_view text = block.view();
        if (block.lineEnds >= source.m_batchRows) {
            std::size_t lines = 0;
            forEachLine(block.view(), [&](std::string_view line) {
                if (++lines % source.m_batchRows != 0)
                    return;
                m_pieces.emplace_back(text.begin(), line.end() + 1);
                text.remove_prefix(m_pieces.back().size());
            });
        }
        if (!text.empty())
            m_pieces.push_back(text);
    }

    std::vector<BadRow> badRows;
    std::uint64_t slipLine = UINT64_MAX;
    QString slip;

    /// Sets the faulty lines aside, and counts the rows that are left.
    std::size_t check()
    {
        std::size_t rows = 0;
        for (const std::string_view piece : m_pieces) {
            for (parseAfresh(m_parser, piece, m_known); !m_parser.faults.empty();
                 parseAfresh(m_parser, piece, m_known))
                blankOutFaults();
            rows += m_parser.rows.size();
            if (m_parser.slip && slip.isEmpty()) {
                slipLine =
                    m_block.firstLine + countByte({m_block.text.data(), m_parser.slip->at}, '\n');
                slip = m_parser.slip->cause.arg(grouped(slipLine));
            }
        }
        std::ranges::sort(badRows, {}, [](const BadRow &row) { return row.place.line; });
        return rows;
    }

    /// Calls `take` whenever the parser holds the next rows.
    template<typename Take>
    void forEachBatch(Take take)
    {
        for (const std::string_view piece : m_pieces) {
            if (m_pieces.size() > 1)
                parseAfresh(m_parser, piece, m_known);
            if (!m_parser.rows.empty())
                take();
        }
    }

private:
    void blankOutFaults()
    {
        const std::string_view text = m_block.view();
        std::ranges::stable_sort(m_parser.faults, {}, &LineFault::at);
        std::uint64_t line = m_block.firstLine;
        std::size_t done = 0;
        for (const LineFault &fault : m_parser.faults) {
            const auto at = std::size_t(fault.at - text.data());
            if (at < done)
                continue;
            const std::size_t begin = text.substr(0, at).rfind('\n') + 1;
            const std::size_t end = text.find('\n', at);
            line += countByte(text.substr(done, begin - done), '\n');
            badRows.push_back({{.file = m_file, .line = line++, .column = fault.column},
                               fault.cause,
                               std::string(text.substr(begin, end - begin))});
            std::ranges::fill(m_block.text.subspan(begin, end - begin), ' ');
            done = end + 1;
        }
    }

    TextBlock &m_block;
    LineParser &m_parser;
    const Evidence &m_known;
    const QString m_file;
    std::vector<std::string_view> m_pieces;
};

LineSource::LineSource(const std::shared_ptr<Input> &input, const ReadOptions &options,
                       const LineLayout &layout)
    : GuessedSource(input)
    , m_badRows(options.badRows)
    , m_lineEnd(layout.lineEnd)
    , m_firstRow(layout.firstRow)
    , m_batchRows(std::max<std::size_t>(1, mostBatchCells / layout.columns))
    , m_blocks(input, layout.firstRow,
               {.lineEnd = layout.lineEnd,
                .blockBytes = std::clamp(m_batchRows * layout.lineBytes / 2, KiB, 256 * KiB)})
{
}

void LineSource::read(Job &job, const Scan &scan, const Guess &guess, const Reader &reader)
{
    const auto setAside = std::make_shared<BadRowLog>(input()->displayName());
    std::vector<std::unique_ptr<LineParser>> parsers(job.threads());
    Scan withParser = scan;
    withParser.bytesPerWorker += guess.schema->size() > 1000 ? 16 * mostBatchCells : 0;

    m_blocks.scan(job, withParser, [&](TextBlock &text, std::size_t worker) -> Commit {
        if (!parsers[worker])
            parsers[worker] = makeParser(guess);
        LineParser &parser = *parsers[worker];
        Block block(*this, text, parser, guess.evidence);
        std::optional<std::uint64_t> row = text.number(block.check());
        if (!row)
            return {};
        if (!block.badRows.empty() && !scan.preview) {
            // A wrong encoding is no fault of one row.
            for (const BadRow &bad : block.badRows)
                requireUtf8(bad.text, bad.place);
            if (m_badRows == BadRows::Stop) {
                throw Error(block.badRows.front().place, block.badRows.front().cause,
                            tr("Correct the line, or set bad rows aside."),
                            {{tr("Set bad rows aside"),
                              ReadOptions{.badRows = BadRows::SetAside}.toJson()}});
            }
        }
        if (const std::scoped_lock lock(m_mutex); block.slipLine < m_slipLine) {
            m_slipLine = block.slipLine;
            m_slip = block.slip;
        }

        std::vector<Commit> commits;
        block.forEachBatch([&] {
            LineBatch batch(guess.schema, parser);
            batch.firstRow = std::exchange(*row, *row + batch.rows());
            commits.push_back(reader(batch, parser.evidence, worker));
        });
        std::erase(commits, nullptr);
        if (scan.preview)
            block.badRows.clear();
        return [&, commits = std::move(commits), badRows = std::move(block.badRows)] {
            for (const BadRow &bad : badRows)
                setAside->add(bad);
            for (const Commit &commit : commits)
                commit();
        };
    });
    if (const std::scoped_lock lock(m_mutex); scan.isWhole() && !scan.preview)
        m_setAside = setAside;
}

bool LineSource::skim(Job &job, Evidence &evidence)
{
    const Guess now = guess();
    // A row that will be set aside must not count.
    if (m_badRows != BadRows::Stop || m_lineEnd != '\n' || input()->isLive()
        || !makeParser(now)->canSkim())
        return false;
    TextBlocks(input(), m_firstRow, {}).scan(job, {}, [&](TextBlock &text, std::size_t) -> Commit {
        text.number(0);
        const auto parser = makeParser(now);
        parser->evidence = now.evidence;
        parser->skim(text.view());
        return [&evidence, found = parser->evidence] {
            std::ranges::transform(evidence, found, evidence.begin(), std::ranges::max);
        };
    });
    return true;
}

std::unique_ptr<Batch> LineSource::unpack(Records records) const
{
    Bytes text;
    text.assign(textMargin, 0);
    for (const std::string_view record : records) {
        text.append(record);
        text.append('\n');
    }
    const Guess now = guess();
    auto parser = makeParser(now);
    parseAfresh(*parser, asText(text).substr(textMargin), now.evidence);
    return std::make_unique<UnpackedLines>(now.schema, std::move(parser), std::move(text));
}

QList<Note> LineSource::notes() const
{
    const std::scoped_lock lock(m_mutex);
    return m_slip.isEmpty() ? QList<Note>() : QList<Note>{{m_slip}};
}

std::shared_ptr<const BadRowLog> LineSource::badRows() const
{
    const std::scoped_lock lock(m_mutex);
    return m_setAside;
}

std::uint64_t LineSource::badRowCount() const
{
    const auto log = badRows();
    return log ? log->count() : 0;
}

void LineSource::listBadRows(const std::function<void(const BadRow &)> &take) const
{
    if (const auto log = badRows())
        log->list(take);
}

} // namespace riffle

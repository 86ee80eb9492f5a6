#include "workspace/table/cell_cache.h"

namespace riffle {

namespace {

constexpr std::uint64_t tileRows = 256;
constexpr std::size_t tileColumns = 64;
constexpr std::uint64_t rowsAhead = 64;
constexpr std::size_t longestShownCell = 240;
/// Twelve tiles of the longest cells would fill it, so a screen's tiles always fit.
constexpr std::size_t cacheBytes = 12 * tileRows * tileColumns * longestShownCell;

std::string_view shownPart(std::string_view text)
{
    std::size_t size = std::min(text.size(), longestShownCell);
    const auto continuesCharacter = [](char byte) { return (byte & 0xc0) == 0x80; };
    while (size > 0 && size < text.size() && continuesCharacter(text[size]))
        --size;
    return text.substr(0, size);
}

} // namespace

CellCache::CellCache(QObject *parent)
    : QObject(parent)
    , m_tiles(cacheBytes)
{
    m_afterPainting.setSingleShot(true);
    connect(&m_afterPainting, &QTimer::timeout, this, &CellCache::takeRequests);
}

void CellCache::reset(std::shared_ptr<Source> source)
{
    m_fetch.drop();
    releaseInBackground(std::exchange(m_source, std::move(source)));
    m_tiles.clear();
    m_requests.clear();
    m_queue.clear();
    m_rowsSeen = 0;
    tileWith(0, 0);
}

std::optional<CellCache::Cell> CellCache::cell(std::uint64_t row, std::size_t column)
{
    const Tile *tile = tileWith(row, column);
    tileWith(row + rowsAhead, column);
    tileWith(row - std::min(row, rowsAhead), column);
    if (!tile || column % tileColumns >= tile->columns.size())
        return std::nullopt;
    const Column &cells = tile->columns[column % tileColumns];
    const std::size_t place = row % tileRows;
    if (place >= cells.size())
        return std::nullopt;
    return Cell{cells.texts[place], cells.missing[place] != 0};
}

CellCache::Tile CellCache::readTile(Source &source, Job &job, Corner corner, std::uint64_t until)
{
    Tile tile{.askedUntil = until};
    const auto copyWanted = [&](const Batch &batch, std::size_t) -> Commit {
        const std::uint64_t begin = std::max(corner.first, batch.firstRow);
        const std::uint64_t end = std::min(until, batch.firstRow + batch.rows());
        const std::size_t width = batch.schema().size();
        tile.columns.resize(std::min(tileColumns, width - std::min(width, corner.second)));
        Column scratch;
        for (std::size_t i = 0; i < tile.columns.size() && begin < end; ++i) {
            const Column &texts = batch.texts(corner.second + i, scratch);
            for (std::size_t row = begin - batch.firstRow; row < end - batch.firstRow; ++row) {
                if (texts.missing[row])
                    tile.columns[i].appendMissing();
                else
                    tile.columns[i].appendText(shownPart(texts.texts[row]));
            }
        }
        return {};
    };
    // The job has one thread, so the batches come in order.
    source.scan(job, {.from = corner.first, .until = until, .preview = true}, copyWanted);
    return tile;
}

const CellCache::Tile *CellCache::tileWith(std::uint64_t row, std::size_t column)
{
    const Corner corner{row - row % tileRows, column - column % tileColumns};
    if (const Tile *tile = m_tiles.object(corner); tile && row < tile->askedUntil)
        return tile;
    if (m_source && row < m_rowLimit && !m_requests.contains(corner)) {
        m_requests << corner;
        m_afterPainting.start();
    }
    return nullptr;
}

void CellCache::takeRequests()
{
    if (m_fetch.isRunning() && m_requests.removeOne(m_queue.front())) {
        m_queue = m_queue.first(1) + std::exchange(m_requests, {});
        return;
    }
    m_queue = std::exchange(m_requests, {});
    fetchNext();
}

void CellCache::fetchNext()
{
    if (m_queue.isEmpty())
        return m_fetch.drop();
    const Corner corner = m_queue.front();
    const std::uint64_t until = std::min(corner.first + tileRows, m_rowLimit);
    auto work = [this, source = m_source, corner, until](Job &job) -> Delivery {
        const auto tile = std::make_shared<Tile>(readTile(*source, job, corner, until));
        return [this, corner, tile] { store(corner, std::move(*tile)); };
    };
    const auto fail = [this, corner, until](const Error &error) {
        store(corner, {.askedUntil = until});
        emit failed(error);
    };
    m_fetch.start(std::move(work), {.failed = fail}, 1);
}

void CellCache::store(Corner corner, Tile tile)
{
    std::size_t bytes = sizeof(Tile);
    for (const Column &column : tile.columns) {
        for (const std::string_view text : column.texts)
            bytes += sizeof(std::string_view) + text.size();
        if (column.size() > 0)
            m_rowsSeen = std::max(m_rowsSeen, corner.first + column.size());
    }
    m_tiles.insert(corner, new Tile(std::move(tile)), qsizetype(bytes));
    m_requests.removeOne(corner);
    m_queue.removeFirst();
    fetchNext();
    emit fetched();
}

} // namespace riffle

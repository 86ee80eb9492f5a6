#pragma once

#include "core/source.h"
#include "workspace/background.h"

#include <QCache>
#include <QTimer>

namespace riffle {

/// The text of the cells that were looked at lately, fetched a tile at a time in the background.
/// The newest request wins.
class CellCache : public QObject
{
    Q_OBJECT

public:
    struct Cell
    {
        std::string_view text; ///< Cut short when long. Valid until the event loop runs.
        bool missing = false;
    };

    explicit CellCache(QObject *parent = nullptr);

    /// Forgets all cells, and fetches the first ones.
    void reset(std::shared_ptr<Source> source);
    /// Rows from here on are not asked for: they do not exist, or a live source would wait for
    /// them.
    void setRowLimit(std::uint64_t rows) { m_rowLimit = rows; }

    /// Never waits: a cell that is not here yet is requested.
    std::optional<Cell> cell(std::uint64_t row, std::size_t column);
    /// How many rows the fetches have shown to exist.
    std::uint64_t rowsSeen() const { return m_rowsSeen; }

signals:
    void fetched();
    void failed(const riffle::Error &error);

private:
    /// The first row and column of a tile.
    using Corner = std::pair<std::uint64_t, std::size_t>;
    struct Tile
    {
        std::uint64_t askedUntil = 0;
        std::vector<Column> columns{};
    };

    static Tile readTile(Source &source, Job &job, Corner corner, std::uint64_t until);
    const Tile *tileWith(std::uint64_t row, std::size_t column);
    void takeRequests();
    void fetchNext();
    void store(Corner corner, Tile tile);

    std::shared_ptr<Source> m_source;
    QCache<Corner, Tile> m_tiles;
    std::uint64_t m_rowLimit = UINT64_MAX;
    std::uint64_t m_rowsSeen = 0;
    QList<Corner> m_requests; ///< Since the event loop last ran.
    QList<Corner> m_queue;    ///< The first is being fetched.
    QTimer m_afterPainting;
    Background m_fetch;
};

} // namespace riffle

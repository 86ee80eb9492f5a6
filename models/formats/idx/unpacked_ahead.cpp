#include "formats/idx/unpacked_ahead.h"

#include "core/error.h"
#include "core/resources.h"

#include <deque>
#include <thread>

namespace riffle {

namespace {

constexpr std::size_t bytesPerPiece = 256 * KiB;
constexpr std::size_t mostPieces = 80;
/// A pass that ends after a look at the first rows leaves them there for the next.
constexpr std::size_t piecesKeptBehind = 8;

/// Unpacks an array once, from the front, into pieces that are dropped once they are read.
class RowsAhead
{
public:
    explicit RowsAhead(const Array &array)
        : m_rowBytes(array.layout.rowBytes)
        , m_pieceRows(bytesPerPiece / m_rowBytes)
        , m_memory(0, std::min(mostPieces * bytesPerPiece, array.rows * m_rowBytes))
        , m_thread([this, array](const std::stop_token &stop) { unpack(array, stop); })
    {
    }

    /// False for rows that were dropped or are far off, and for those past a fault.
    bool copy(std::uint64_t row, std::size_t rows, Bytes &out)
    {
        out.clear();
        for (const std::uint64_t end = row + rows; row < end;) {
            const std::uint64_t piece = row / m_pieceRows;
            std::unique_lock lock(m_mutex);
            if (piece > m_made + piecesKeptBehind)
                return false;
            m_wanted = std::max(m_wanted, piece);
            m_changed.notify_all();
            m_changed.wait(lock, [&] { return piece < m_made || m_ended; });
            if (piece >= m_made || piece < oldest())
                return false;
            const std::size_t count = std::min(end, (piece + 1) * m_pieceRows) - row;
            out.append(asText(m_pieces[piece - oldest()])
                           .substr(row % m_pieceRows * m_rowBytes, count * m_rowBytes));
            row += count;
        }
        return true;
    }

private:
    std::uint64_t oldest() const { return m_made - m_pieces.size(); }

    void unpack(const Array &array, const std::stop_token &stop)
    {
        try {
            makePieces(array, stop);
        } catch (const Error &) {
            // Whoever reads that far meets the fault again, and tells of it.
        }
        const std::scoped_lock lock(m_mutex);
        m_ended = true;
        m_changed.notify_all();
    }

    void makePieces(const Array &array, const std::stop_token &stop)
    {
        const auto canDrop = [this] {
            return !m_pieces.empty() && oldest() + piecesKeptBehind < m_wanted;
        };
        const auto hasRoom = [&] { return canDrop() || m_pieces.size() < mostPieces; };
        Job job(1);
        const RowReader next = array.open(job, 0);
        Column piece;
        for (std::uint64_t row = 0; row < array.rows && !stop.stop_requested();
             row += m_pieceRows) {
            next(std::min(m_pieceRows, array.rows - row), piece);
            std::unique_lock lock(m_mutex);
            if (!m_changed.wait(lock, stop, hasRoom))
                return;
            m_pieces.push_back(std::exchange(piece.elements, {}));
            ++m_made;
            if (canDrop()) {
                piece.elements.swap(m_pieces.front());
                m_pieces.pop_front();
            }
            m_changed.notify_all();
        }
    }

    const std::size_t m_rowBytes;
    const std::uint64_t m_pieceRows;
    std::deque<Bytes> m_pieces;
    Reservation m_memory;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::uint64_t m_made = 0;   ///< Pieces so far.
    std::uint64_t m_wanted = 0; ///< The furthest piece that was asked for.
    bool m_ended = false;
    std::jthread m_thread; ///< Last, so that it ends before the rest goes.
};

} // namespace

Array unpackedAhead(Array array)
{
    const std::size_t rowBytes = array.layout.rowBytes;
    // A pipe has no fingerprint, and might keep the thread waiting for ever.
    if (array.randomAccess || array.fingerprint.isEmpty() || array.rows * rowBytes < MiB
        || rowBytes > bytesPerPiece || Reservation::available() < 8 * mostPieces * bytesPerPiece)
        return array;
    array.open = [ahead = std::make_shared<RowsAhead>(array),
                  open = array.open](Job &job, std::uint64_t row) -> RowReader {
        return [=, &job, direct = RowReader()](std::size_t rows, Column &stored) mutable {
            if (!direct && !ahead->copy(row, rows, stored.elements))
                direct = open(job, row);
            if (direct)
                direct(rows, stored);
            row += rows;
        };
    };
    return array;
}

} // namespace riffle

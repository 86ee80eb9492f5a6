#include "formats/idx/unpacked_ahead.h"

#include "core/error.h"
#include "core/resources.h"

#include <future>

namespace riffle {

namespace {

class RowsAhead
{
public:
    explicit RowsAhead(const Array &array)
        : m_memory(0, array.rows * array.layout.rowBytes)
        , m_read(std::async(std::launch::async, [this, array] { return read(array); }))
    {
    }
    RowsAhead(const RowsAhead &) = delete;
    ~RowsAhead()
    {
        m_job.cancel();
        m_read.wait();
    }

    /// Null for a damaged file, which is then read as far as it goes, and its fault told there.
    const Bytes *bytes() const { return std::shared_future(m_read).get() ? &m_bytes : nullptr; }

private:
    bool read(const Array &array)
    try {
        const RowReader next = array.open(m_job, 0);
        const std::uint64_t step = 256 * KiB / array.layout.rowBytes + 1;
        m_bytes.reserve(array.rows * array.layout.rowBytes);
        Column piece;
        for (std::uint64_t row = 0; row < array.rows; row += step) {
            m_job.checkpoint();
            next(std::min(step, array.rows - row), piece);
            m_bytes.append(piece.elements);
        }
        return true;
    } catch (const Error &) {
        return false;
    }

    Job m_job{1};
    Reservation m_memory;
    Bytes m_bytes;
    std::shared_future<bool> m_read;
};

} // namespace

Array unpackedAhead(Array array)
{
    const std::size_t rowBytes = array.layout.rowBytes;
    const std::uint64_t size = array.rows * rowBytes;
    // A pipe has no fingerprint, and might keep the thread waiting for ever.
    if (array.randomAccess || array.fingerprint.isEmpty() || size < MiB
        || size > std::min(16 * MiB, Reservation::available() / 8))
        return array;
    array.open = [ahead = std::make_shared<const RowsAhead>(array), direct = array.open,
                  rowBytes](Job &job, std::uint64_t row) -> RowReader {
        if (!ahead->bytes())
            return direct(job, row);
        return [ahead, rowBytes, rest = asText(*ahead->bytes()).substr(row * rowBytes)](
                   std::size_t rows, Column &stored) mutable {
            stored.elements.resize(rows * rowBytes);
            rest.remove_prefix(rest.copy(stored.elements.data(), stored.elements.size()));
        };
    };
    return array;
}

} // namespace riffle

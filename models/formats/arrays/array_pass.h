#pragma once

#include "core/parallel.h"
#include "formats/arrays/array.h"

namespace riffle {

/// One array in one scan. Nothing is read until a batch wants it, so a pass over the labels leaves
/// the images packed.
class ArrayPass
{
public:
    /// One task's right to its rows. Every task takes one before anything that can throw.
    class Claim
    {
    public:
        Claim(ArrayPass &pass, std::uint64_t task);

        /// Does nothing the second time.
        void read(std::uint64_t firstRow, std::size_t rows, Column &stored);
        /// Lets later tasks go on, whether the rows were read or not.
        void release();

    private:
        ArrayPass &m_pass;
        std::optional<Relay::Turn> m_turn; ///< For an array that is read from front to back.
        bool m_read = false;
    };

    ArrayPass(const Array &array, Job &job);

    /// Reads a stream that was begun to its end, where its length and checksum are verified.
    void finish();

private:
    void readInOrder(std::uint64_t firstRow, std::size_t rows, Column &stored);
    void skipTo(std::uint64_t row);

    const Array &m_array;
    Job &m_job;
    Relay m_relay;
    RowReader m_stream;
    std::uint64_t m_nextRow = 0;
};

} // namespace riffle

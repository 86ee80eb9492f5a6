#include "formats/arrays/array_pass.h"

#include "core/error.h"

namespace riffle {

ArrayPass::Claim::Claim(ArrayPass &pass, std::uint64_t task)
    : m_pass(pass)
{
    if (!pass.m_array.randomAccess)
        m_turn.emplace(pass.m_relay, task);
}

void ArrayPass::Claim::read(std::uint64_t firstRow, std::size_t rows, Column &stored)
{
    if (m_read)
        return;
    if (m_pass.m_array.randomAccess)
        m_pass.m_array.open(m_pass.m_job, firstRow)(rows, stored);
    else if (m_turn && m_turn->wait())
        m_pass.readInOrder(firstRow, rows, stored);
    else
        throw Cancelled(); // An earlier task failed, and its failure is the one that is told.
    m_read = true;
    release();
}

void ArrayPass::Claim::release()
{
    if (m_turn && m_turn->wait())
        m_turn->pass();
    m_turn.reset();
}

ArrayPass::ArrayPass(const Array &array, Job &job)
    : m_array(array)
    , m_job(job)
{
}

void ArrayPass::finish()
{
    if (m_stream)
        skipTo(m_array.rows);
}

void ArrayPass::readInOrder(std::uint64_t firstRow, std::size_t rows, Column &stored)
{
    if (!m_stream)
        m_stream = m_array.open(m_job, m_nextRow = firstRow);
    skipTo(firstRow);
    m_stream(rows, stored);
    m_nextRow += rows;
}

void ArrayPass::skipTo(std::uint64_t row)
{
    const std::uint64_t step = 256 * KiB / m_array.layout.rowBytes + 1;
    while (m_nextRow < row) {
        m_job.checkpoint();
        const std::size_t rows = std::min(step, row - m_nextRow);
        Column skipped;
        m_stream(rows, skipped);
        m_nextRow += rows;
    }
}

} // namespace riffle

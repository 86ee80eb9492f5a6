#include "storage/direct_writer.h"

namespace riffle {

DirectWriter::DirectWriter(File &file)
    : m_file(file)
{
}

void DirectWriter::write(std::string_view bytes)
{
    while (!bytes.empty()) {
        const std::size_t count = bytes.copy(m_filling + m_filled, blockSize - m_filled);
        bytes.remove_prefix(count);
        m_filled += count;
        if (m_filled < blockSize)
            return;
        awaitLastBlock();
        std::swap(m_filling, m_leaving);
        m_filled = 0;
        m_written = std::async(std::launch::async, [this] {
            m_file.write({m_leaving, blockSize});
        });
    }
}

void DirectWriter::finish()
{
    awaitLastBlock();
    m_file.setDirect(false);
    m_file.write({m_filling, m_filled});
}

void DirectWriter::awaitLastBlock()
{
    if (m_written.valid())
        m_written.get();
}

} // namespace riffle

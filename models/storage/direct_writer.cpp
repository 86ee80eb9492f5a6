#include "storage/direct_writer.h"

#include <utility>

namespace riffle {

DirectWriter::DirectWriter(File &file)
    : m_file(file)
{
}

void DirectWriter::write(std::string_view bytes)
{
    while (!bytes.empty()) {
        const std::size_t count = bytes.copy(filling() + m_filled, blockSize - m_filled);
        bytes.remove_prefix(count);
        m_filled += count;
        if (m_filled == blockSize)
            sendBlock();
    }
}

void DirectWriter::finish()
{
    for (const std::shared_future<void> &written : m_written) {
        if (written.valid())
            written.get();
    }
    m_file.setDirect(false);
    m_file.write({filling(), m_filled});
}

void DirectWriter::sendBlock()
{
    auto store = [this, block = filling(),
                  before = m_written[(m_filling + blocks - 1) % blocks]]() mutable {
        if (before.valid())
            std::exchange(before, {}).get();
        m_file.write({block, blockSize});
    };
    m_written[m_filling] = std::async(std::launch::async, std::move(store));
    m_filling = (m_filling + 1) % blocks;
    m_filled = 0;
    if (m_written[m_filling].valid())
        m_written[m_filling].get();
}

} // namespace riffle

#include "steps/spill/partition.h"

namespace riffle {

PageReader::PageReader(const Partition &partition)
    : m_partition(partition)
    , m_chains(partition.chains)
{
}

std::size_t PageReader::nextSize() const
{
    if (m_nextInMemory < m_partition.pages.size())
        return m_partition.pages[m_nextInMemory].size();
    return m_chains.empty() ? 0 : m_chains.back().last.size;
}

std::string_view PageReader::next(Bytes &buffer)
{
    if (m_nextInMemory < m_partition.pages.size())
        return m_partition.pages[m_nextInMemory++];
    if (m_chains.empty())
        return {};
    PageChain &chain = m_chains.back();
    const DiskPage page = chain.last;
    char *bytes = buffer.extend(page.size + sizeof(DiskPage));
    chain.file->readAt(page.offset, {bytes, page.size + sizeof(DiskPage)});
    buffer.resize(buffer.size() - sizeof(DiskPage));
    chain.last = loadBytes<DiskPage>(bytes + page.size);
    if (chain.last.size == 0)
        m_chains.pop_back();
    return {bytes, page.size};
}

} // namespace riffle

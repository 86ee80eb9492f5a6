#include "steps/row_sample.h"

namespace riffle {

RowSample::RowSample(std::shared_ptr<Source> source)
    : m_source(std::move(source))
{
}

std::unique_ptr<StoredBatch> RowSample::values(Job &job) const
{
    m_source->settle(job);
    auto cells = std::make_unique<StoredBatch>(m_source->schema());
    if (m_records.empty())
        return cells;
    Arena padded;
    std::vector<std::string_view> records;
    records.reserve(m_records.size());
    for (const std::string &record : m_records)
        records.push_back(padded.copy(record));
    const auto batch = m_source->unpack(records);
    Column scratch;
    for (std::size_t column = 0; column < batch->schema().size(); ++column)
        cells->column(column).append(batch->values(column, scratch), 0, batch->rows());
    cells->finish();
    return cells;
}

Commit RowSample::offer(std::uint64_t firstRow, Records records)
{
    const std::uint64_t spacing = std::atomic_ref(m_spacing).load();
    std::vector<std::pair<std::uint64_t, std::string>> picked;
    for (std::size_t row = (spacing - firstRow % spacing) % spacing; row < records.size();
         row += spacing)
        picked.emplace_back(firstRow + row, records[row]);
    return [this, picked = std::move(picked)] {
        for (const auto &[position, record] : picked)
            add(position, record);
    };
}

void RowSample::add(std::uint64_t position, const std::string &record)
{
    constexpr std::size_t mostRows = 2000;
    constexpr std::size_t mostBytes = 4 * MiB;
    if (position % m_spacing != 0)
        return;
    m_positions.push_back(position);
    m_records.push_back(record);
    m_bytes += record.size();
    while (m_records.size() > mostRows || (m_bytes > mostBytes && m_records.size() > 1))
        thinOut();
}

void RowSample::thinOut()
{
    const std::size_t kept = (m_records.size() + 1) / 2;
    m_bytes = 0;
    for (std::size_t i = 0; i < kept; ++i) {
        m_positions[i] = m_positions[2 * i];
        m_records[i].swap(m_records[2 * i]);
        m_bytes += m_records[i].size();
    }
    m_positions.resize(kept);
    m_records.resize(kept);
    std::atomic_ref(m_spacing).store(2 * m_spacing);
}

} // namespace riffle

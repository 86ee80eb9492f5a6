#include "steps/row_sample.h"

#include "steps/spill/row_hash.h"

namespace riffle {

namespace {

/// The one row that is sampled among the `spacing` rows around `row`. Evenly spaced rows would
/// beat against a cycle in the data. The pick of a stretch is the pick of one of its halves.
std::uint64_t pickAround(std::uint64_t row, std::uint64_t spacing)
{
    std::uint64_t start = row - row % spacing;
    for (std::uint64_t half = spacing / 2; half > 0; half /= 2)
        start += half * (mixBits(start + half) & 1);
    return start;
}

} // namespace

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
    for (std::uint64_t start = firstRow - firstRow % spacing; start < firstRow + records.size();
         start += spacing) {
        const std::uint64_t position = pickAround(start, spacing);
        if (position >= firstRow && position - firstRow < records.size())
            picked.emplace_back(position, records[position - firstRow]);
    }
    return [this, picked = std::move(picked)] {
        for (const auto &[position, record] : picked)
            add(position, record);
    };
}

void RowSample::add(std::uint64_t position, const std::string &record)
{
    constexpr std::size_t mostRows = 2000;
    constexpr std::size_t mostBytes = 4 * MiB;
    if (position != pickAround(position, m_spacing))
        return;
    m_positions.push_back(position);
    m_records.push_back(record);
    m_bytes += record.size();
    while (m_records.size() > mostRows || (m_bytes > mostBytes && m_records.size() > 1))
        thinOut();
}

void RowSample::thinOut()
{
    std::size_t kept = 0;
    m_bytes = 0;
    for (std::size_t i = 0; i < m_records.size(); ++i) {
        if (m_positions[i] != pickAround(m_positions[i], 2 * m_spacing))
            continue;
        m_positions[kept] = m_positions[i];
        m_records[kept].swap(m_records[i]);
        m_bytes += m_records[kept++].size();
    }
    m_positions.resize(kept);
    m_records.resize(kept);
    std::atomic_ref(m_spacing).store(2 * m_spacing);
}

} // namespace riffle

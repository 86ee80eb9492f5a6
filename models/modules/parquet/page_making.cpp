#include "modules/parquet/page_making.h"

#include "modules/parquet/hybrid_runs.h"

#include <arrow/util/compression.h>

namespace riffle::pq {

namespace {

/// Levels follow their length in bytes.
void appendSized(const Bytes &runs, Bytes &body)
{
    const auto size = std::uint32_t(runs.size());
    body.append({reinterpret_cast<const char *>(&size), sizeof size});
    body.append(runs);
}

} // namespace

PageMaker::PageMaker(const parquet::ColumnDescriptor &leaf, arrow::Compression::type codec)
    : m_leaf(leaf)
    , m_codec(codec)
{
}

Pages PageMaker::plainPage(Values values) const
{
    Bytes body;
    const std::int32_t levels = appendLevels(values, body);
    if (m_leaf.physical_type() == parquet::Type::BOOLEAN) {
        Buffer<std::uint16_t> bits;
        for (const LeafValues &some : values)
            std::ranges::copy(some.bytes, bits.extend(some.count));
        appendBits(bits, 1, body);
    } else {
        std::size_t size = body.size();
        for (const LeafValues &some : values)
            size += some.bytes.size();
        body.reserve(size);
        for (const LeafValues &some : values)
            body.append(some.bytes);
    }
    const auto extremes = extremesOf(values); // While the copying has left them in the cache.
    return {{compressed(body, levels, parquet::Encoding::PLAIN)}, extremes};
}

parquet::DataPageV1 PageMaker::codedPage(Values values, std::span<const std::uint16_t> codes,
                                         std::size_t entries) const
{
    Bytes body;
    const std::int32_t levels = appendLevels(values, body);
    const int width = std::max(1, int(std::bit_width(entries - 1)));
    body.append(char(width));
    appendLastRun(codes, width, body);
    return compressed(body, levels, parquet::Encoding::RLE_DICTIONARY);
}

std::shared_ptr<parquet::Statistics> PageMaker::extremesOf(Values values) const
{
    return withPhysical(
        m_leaf.physical_type(),
        [&]<typename Stored>(Stored) -> std::shared_ptr<parquet::Statistics> {
            const auto extremes =
                parquet::MakeStatistics<Stored>(&m_leaf, arrow::system_memory_pool());
            Buffer<typename Stored::c_type> store;
            for (const LeafValues &some : values)
                extremes->Update(valuesOf(some, store).data(), std::int64_t(some.count), 0);
            return extremes;
        });
}

/// Returns how many there are. A plain cell's level is 1, or 0 where it is missing.
std::int32_t PageMaker::appendLevels(Values values, Bytes &body) const
{
    if (m_leaf.max_repetition_level() > 0)
        return appendListLevels(values, body);
    std::size_t rows = 0;
    for (const LeafValues &some : values)
        rows += some.rows;
    Bytes runs;
    if (std::ranges::all_of(values, &std::string_view::empty, &LeafValues::missing)) {
        appendRepeated(1, rows, 1, runs);
    } else {
        Buffer<std::uint16_t> levels;
        for (const LeafValues &some : values) {
            std::uint16_t *next = levels.extend(some.rows);
            std::fill_n(next, some.rows, 1);
            std::ranges::transform(some.missing, next, std::logical_not());
        }
        appendLastRun(levels, 1, runs);
    }
    appendSized(runs, body);
    return std::int32_t(rows);
}

/// Each element has two levels: whether it continues a list, and how deep it is defined. A missing
/// or an empty list has the levels of one element.
std::int32_t PageMaker::appendListLevels(Values values, Bytes &body) const
{
    const auto element = std::uint16_t(m_leaf.max_definition_level());
    const auto emptyList = std::uint16_t(element - 2);
    const int width = std::bit_width(element);
    Bytes repetitions;
    Bytes definitions;
    std::size_t levels = 0;
    std::size_t elements = 0;
    for (const LeafValues &some : values) {
        for (std::size_t row = 0; row < some.rows; ++row) {
            const std::size_t length = std::max<std::size_t>(some.lengths[row], 1);
            levels += length;
            elements += some.lengths[row];
            appendRepeated(0, 1, 1, repetitions);
            appendRepeated(1, length - 1, 1, repetitions);
            if (some.lengths[row] > 0)
                continue;
            appendRepeated(element, std::exchange(elements, 0), width, definitions);
            appendRepeated(some.missing.empty() || !some.missing[row] ? emptyList : 0, 1, width,
                           definitions);
        }
    }
    appendRepeated(element, elements, width, definitions);
    appendSized(repetitions, body);
    appendSized(definitions, body);
    return std::int32_t(levels);
}

parquet::DataPageV1 PageMaker::compressed(const Bytes &body, std::int32_t levels,
                                          parquet::Encoding::type encoding) const
{
    const auto *plain = reinterpret_cast<const std::uint8_t *>(body.data());
    const std::int64_t size = std::ssize(body);
    const auto codec = parquet::GetCodec(m_codec);
    const auto stored = parquet::AllocateBuffer(
        arrow::system_memory_pool(), codec ? codec->MaxCompressedLen(size, plain) : size);
    if (codec) {
        PARQUET_ASSIGN_OR_THROW(
            const std::int64_t used,
            codec->Compress(size, plain, stored->size(), stored->mutable_data()));
        PARQUET_THROW_NOT_OK(stored->Resize(used, used < size / 2));
    } else {
        std::copy_n(plain, size, stored->mutable_data());
    }
    return {stored, levels, encoding, parquet::Encoding::RLE, parquet::Encoding::RLE, size};
}

} // namespace riffle::pq

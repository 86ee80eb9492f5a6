#include "modules/parquet/group_reader.h"

#include "modules/parquet/file_columns.h"

#include <parquet/metadata.h>

namespace riffle::pq {

std::unique_ptr<parquet::arrow::FileReader>
arrowReaderFor(const StoredFile &file, std::shared_ptr<parquet::FileMetaData> metadata)
{
    parquet::ArrowReaderProperties decoded;
    decoded.set_pre_buffer(false);
    // Nanoseconds, the default for Spark's times, cannot reach past the year 2262.
    decoded.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
    parquet::arrow::FileReaderBuilder builder;
    PARQUET_THROW_NOT_OK(builder.Open(file.bytes, file.properties, std::move(metadata)));
    PARQUET_ASSIGN_OR_THROW(
        auto reader,
        builder.memory_pool(arrow::system_memory_pool())->properties(decoded)->Build());
    return reader;
}

GroupReader::GroupReader(const StoredFile &file, const Fields &fields, int group,
                         std::int64_t firstRow)
    : m_file(file)
    , m_kinds(fields)
    , m_group(group)
    , m_fields(fields.size())
{
    for (std::size_t field = 0; field < fields.size(); ++field) {
        if (const std::optional<Plain> &plain = fields[field])
            m_fields[field].plain.emplace(file, group, plain->leaf, firstRow);
    }
}

void GroupReader::read(std::size_t field, std::int64_t firstRow, std::int64_t rows, FieldCells &out)
{
    if (std::optional<PlainColumn> &plain = m_fields[field].plain)
        plain->read(firstRow, std::size_t(rows), m_kinds[field]->type, out.plain);
    else
        out.array = readArray(field, firstRow, rows);
}

void GroupReader::unpackUntil(std::size_t field, std::int64_t endRow)
{
    if (std::optional<PlainColumn> &plain = m_fields[field].plain)
        plain->pages().unpackUntil(endRow);
}

std::shared_ptr<arrow::Array> GroupReader::readArray(std::size_t field, std::int64_t firstRow,
                                                     std::int64_t rows)
{
    FieldState &state = m_fields[field];
    if (!state.arrays) {
        const std::scoped_lock lock(m_arrowMutex);
        if (!m_arrow)
            m_arrow = arrowReaderFor(m_file, m_file.reader->metadata()->Subset({m_group}));
        PARQUET_THROW_NOT_OK(m_arrow->GetColumn(int(field), &state.arrays));
    }
    constexpr std::int64_t fewestToSkip = 16;
    while (state.nextRow < firstRow) {
        const std::int64_t count = std::min(std::max(rows, fewestToSkip), firstRow - state.nextRow);
        state.nextRow += nextRows(*state.arrays, count)->length();
    }
    state.nextRow += rows;
    return nextRows(*state.arrays, rows);
}

} // namespace riffle::pq

#include "modules/parquet/plain_column.h"

#include <parquet/metadata.h>

namespace riffle::pq {

namespace {

/// Few enough for the stored values and their levels to stay in the nearest cache.
constexpr std::size_t rowsPerCall = 1024;

/// Other encodings build text in a buffer that the next call overwrites.
bool leavesTextInPlace(const parquet::Page &page)
{
    const auto encoding = static_cast<const parquet::DataPage &>(page).encoding();
    return encoding == parquet::Encoding::PLAIN || encoding == parquet::Encoding::RLE_DICTIONARY
           || encoding == parquet::Encoding::PLAIN_DICTIONARY;
}

template<typename Cell, typename Value>
Cell cellOf(const Value &value)
{
    if constexpr (std::is_same_v<Value, parquet::ByteArray>)
        return {reinterpret_cast<const char *>(value.ptr), value.len};
    else
        return value;
}

/// `values` holds only those of the rows whose level is above 0, and one to spare.
template<typename Value, typename Cell>
void spread(const Value *values, std::span<const std::int16_t> levels, Cell *cells,
            std::uint8_t *missing)
{
    std::array<Cell, 2> choice{};
    if constexpr (std::is_floating_point_v<Cell>)
        choice[0] = Column::missingReal;
    for (const std::int16_t level : levels) {
        const bool present = level == 1;
        choice[1] = cellOf<Cell>(*values);
        *cells++ = choice[present];
        *missing++ = !present;
        values += present;
    }
}

} // namespace

bool isPlain(const parquet::arrow::SchemaField &stored, const parquet::FileMetaData &file,
             Type type)
{
    using Version = parquet::ApplicationVersion;
    using Physical = parquet::Type;
    // Arrow's own readers work around the slips of these writers.
    if (!stored.is_leaf() || file.writer_version().VersionLt(Version::PARQUET_816_FIXED_VERSION())
        || file.writer_version().VersionLt(Version::PARQUET_CPP_10353_FIXED_VERSION()))
        return false;
    const parquet::ColumnDescriptor &leaf = *file.schema()->Column(stored.column_index);
    const Physical::type physical = leaf.physical_type();
    const auto *time =
        dynamic_cast<const parquet::TimestampLogicalType *>(leaf.logical_type().get());
    switch (type) {
    case Type::Integer:
    case Type::Date:
        return physical == Physical::INT32 || physical == Physical::INT64;
    case Type::DateTime:
        return time && time->time_unit() == parquet::LogicalType::TimeUnit::MICROS;
    case Type::Real:
        return physical == Physical::FLOAT || physical == Physical::DOUBLE;
    case Type::Category:
    case Type::Text:
        return leaf.logical_type()->is_string();
    default:
        return false;
    }
}

/// Feeds Arrow's decoder.
class PlainColumn::Pager final : public parquet::PageReader
{
public:
    explicit Pager(PlainColumn &column)
        : m_column(column)
    {
    }

    std::shared_ptr<parquet::Page> NextPage() override
    {
        m_column.m_page = m_column.m_pages.take();
        const auto *data = dynamic_cast<const parquet::DataPage *>(m_column.m_page.get());
        if (m_column.m_widened && data
            && data->encoding() != parquet::Encoding::DELTA_BINARY_PACKED)
            throw parquet::ParquetException("a page has an encoding that the footer does not list");
        return m_column.m_page;
    }
    void set_max_page_header_size(std::uint32_t) override { }

private:
    PlainColumn &m_column;
};

PlainColumn::PlainColumn(const StoredFile &file, int group, int leaf, std::int64_t firstRow)
    : m_description(file.reader->metadata()->schema()->Column(leaf))
    , m_pages(file, group, leaf, firstRow)
{
}

/// DuckDB takes the differences of 32-bit integers in 64 bits, which Arrow refuses. Summed in 64
/// bits, those of every writer give the right low half.
void PlainColumn::makeDecoder()
{
    using Encoding = parquet::Encoding;
    const auto isDeltaOrLevels = [](Encoding::type encoding) {
        return encoding == Encoding::DELTA_BINARY_PACKED || encoding == Encoding::RLE
               || encoding == Encoding::BIT_PACKED;
    };
    if (m_description->physical_type() == parquet::Type::INT32) {
        const auto entry = m_pages.entry();
        if (std::ranges::count(entry->encodings(), Encoding::DELTA_BINARY_PACKED) > 0
            && std::ranges::all_of(entry->encodings(), isDeltaOrLevels))
            m_widened.emplace(parquet::schema::Int64(m_description->name()),
                              m_description->max_definition_level(), 0);
    }
    m_decoder =
        parquet::ColumnReader::Make(m_widened ? &*m_widened : m_description,
                                    std::make_unique<Pager>(*this), arrow::system_memory_pool());
    m_decoder->HasNext();
    m_nextRow = m_pages.rowsPassedOver();
}

void PlainColumn::keepLow32Bits(Buffer<std::int64_t> &integers) const
{
    if (m_description->sort_order() == parquet::SortOrder::UNSIGNED)
        std::ranges::transform(integers, integers.begin(),
                               [](std::int64_t value) { return std::uint32_t(value); });
    else if (m_widened)
        std::ranges::transform(integers, integers.begin(),
                               [](std::int64_t value) { return std::int32_t(value); });
}

void PlainColumn::read(std::int64_t firstRow, std::size_t rows, Type type, PlainCells &out)
{
    if (!m_decoder)
        makeDecoder();
    Column &column = out.column;
    column.reset(type, rows);
    out.pages.clear();
    switch (m_description->physical_type()) {
    case parquet::Type::INT32:
        m_widened ? decode<parquet::Int64Type>(firstRow, column.integers, out)
                  : decode<parquet::Int32Type>(firstRow, column.integers, out);
        return keepLow32Bits(column.integers);
    case parquet::Type::INT64:
        return decode<parquet::Int64Type>(firstRow, column.integers, out);
    case parquet::Type::FLOAT:
        return decode<parquet::FloatType>(firstRow, column.reals, out);
    case parquet::Type::DOUBLE:
        return decode<parquet::DoubleType>(firstRow, column.reals, out);
    default:
        return decode<parquet::ByteArrayType>(firstRow, column.texts, out);
    }
}

template<typename Stored, typename Cell>
void PlainColumn::decode(std::int64_t firstRow, Buffer<Cell> &cells, PlainCells &out)
{
    auto &decoder = static_cast<parquet::TypedColumnReader<Stored> &>(*m_decoder);
    if (m_nextRow < firstRow)
        decoder.Skip(firstRow - m_nextRow);
    m_nextRow = firstRow + std::ssize(cells);

    const std::size_t most = std::min(cells.size(), rowsPerCall);
    Buffer<typename Stored::c_type> values(most);
    Buffer<std::int16_t> levels(most);
    for (std::size_t row = 0; row < cells.size();) {
        std::int64_t present = 0;
        const std::int64_t count =
            decoder.ReadBatch(std::int64_t(std::min(most, cells.size() - row)), levels.data(),
                              nullptr, values.data(), &present);
        if (count == 0)
            throw parquet::ParquetException("a column has fewer rows than the footer says");
        const std::span<Cell> fresh(&cells[row], std::size_t(count));
        std::uint8_t *missing = &out.column.missing[row];
        if (present == count)
            std::transform(values.data(), values.data() + count, fresh.begin(),
                           [](const auto &value) { return cellOf<Cell>(value); });
        else
            spread(values.data(), {levels.data(), fresh.size()}, fresh.data(), missing);

        if constexpr (std::is_floating_point_v<Cell>) {
            std::ranges::transform(fresh, missing, [](double real) { return real != real; });
        } else if constexpr (std::is_same_v<Cell, std::string_view>) {
            if (out.pages.empty() || out.pages.back() != m_page)
                out.pages.push_back(m_page);
            for (std::size_t i = 0; !leavesTextInPlace(*m_page) && i < fresh.size(); ++i)
                fresh[i] = out.column.arena.copy(fresh[i]);
        }
        row += fresh.size();
    }
}

} // namespace riffle::pq

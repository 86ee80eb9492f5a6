#pragma once

#include "modules/parquet/chunk_dictionary.h"

#include <parquet/column_page.h>
#include <parquet/statistics.h>

namespace riffle::pq {

/// Pages that are ready to be written, and the extremes of their values.
struct Pages
{
    std::vector<parquet::DataPageV1> pages;
    std::shared_ptr<parquet::Statistics> extremes;
};

/// Makes the compressed pages of one leaf. Any thread may call anything.
class PageMaker
{
public:
    using Values = std::span<const LeafValues>;

    PageMaker(const parquet::ColumnDescriptor &leaf, arrow::Compression::type codec);

    Pages plainPage(Values values) const;
    /// `codes` are those of the values, in a dictionary of `entries`.
    parquet::DataPageV1 codedPage(Values values, std::span<const std::uint16_t> codes,
                                  std::size_t entries) const;
    /// The least and the greatest value, by which readers pass over row groups.
    std::shared_ptr<parquet::Statistics> extremesOf(Values values) const;

private:
    std::int32_t appendLevels(Values values, Bytes &body) const;
    std::int32_t appendListLevels(Values values, Bytes &body) const;
    parquet::DataPageV1 compressed(const Bytes &body, std::int32_t levels,
                                   parquet::Encoding::type encoding) const;

    const parquet::ColumnDescriptor &m_leaf;
    arrow::Compression::type m_codec;
};

} // namespace riffle::pq

#pragma once

#include "core/schema.h"
#include "formats/read_options.h"

#include <parquet/arrow/reader.h>

namespace riffle::pq {

/// How a file's fields become columns. Records flatten to dotted names.
struct FileColumns
{
    Schema schema;
    /// For each column, its field in the file and then its place in each record on the way.
    std::vector<std::vector<int>> paths;
};

/// Reads no more than the footer and, for lists, the first rows.
FileColumns columnsOf(parquet::arrow::FileReader &reader, const ReadOptions &options);

/// The next rows of one field, as a single array.
std::shared_ptr<arrow::Array> nextRows(parquet::arrow::ColumnReader &reader, std::int64_t count);

/// One column's cells, out of the rows of the field that its path starts with.
std::shared_ptr<arrow::Array> cellsAt(std::shared_ptr<arrow::Array> field,
                                      const std::vector<int> &path);

} // namespace riffle::pq

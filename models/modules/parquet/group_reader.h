#pragma once

#include "core/parallel.h"
#include "modules/parquet/plain_column.h"

#include <parquet/arrow/reader.h>

namespace riffle::pq {

/// Arrow's reader of the row groups that `metadata` lists.
std::unique_ptr<parquet::arrow::FileReader>
arrowReaderFor(const StoredFile &file, std::shared_ptr<parquet::FileMetaData> metadata);

/// One batch's cells of one field, in either form.
struct FieldCells
{
    PlainCells plain;
    std::shared_ptr<arrow::Array> array;
};

/// One row group in one scan. Its batches follow one another through each field that they want.
class GroupReader
{
public:
    /// For a plain field, the column's type and its place among the file's leaves.
    struct Plain
    {
        Type type;
        int leaf;
    };
    using Fields = std::vector<std::optional<Plain>>;

    /// Reads nothing yet. No row before `firstRow` will be wanted.
    GroupReader(const StoredFile &file, const Fields &fields, int group, std::int64_t firstRow);

    /// To be passed by each batch, whether it reads the field or not.
    Relay &relay(std::size_t field) { return m_fields[field].relay; }
    /// For the batch whose turn it is.
    void read(std::size_t field, std::int64_t firstRow, std::int64_t rows, FieldCells &out);
    /// Any batch may do this for those before it.
    void unpackUntil(std::size_t field, std::int64_t endRow);

private:
    struct FieldState
    {
        Relay relay;
        std::optional<PlainColumn> plain;
        std::unique_ptr<parquet::arrow::ColumnReader> arrays;
        std::int64_t nextRow = 0;
    };

    std::shared_ptr<arrow::Array> readArray(std::size_t field, std::int64_t firstRow,
                                            std::int64_t rows);

    const StoredFile &m_file;
    const Fields &m_kinds;
    const int m_group;
    std::mutex m_arrowMutex;
    std::unique_ptr<parquet::arrow::FileReader> m_arrow;
    std::vector<FieldState> m_fields;
};

} // namespace riffle::pq

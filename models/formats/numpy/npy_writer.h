#pragma once

#include "core/schema.h"
#include "storage/output_file.h"

namespace riffle {

/// A .npy file whose number of rows is known only at the end. It is gone unless committed.
class NpyWriter
{
public:
    /// The array's shape is (rows, cellShape...), so an empty `cellShape` makes a vector.
    NpyWriter(const QString &path, bool overwrite, Element element,
              std::vector<std::size_t> cellShape);

    /// Adds whole rows in this machine's byte order. One thread at a time.
    void append(std::string_view rows);

    std::uint64_t rows() const { return m_rows; }
    void commit();

private:
    std::string header(std::uint64_t rows) const;

    OutputFile m_file;
    Field m_cell;
    std::size_t m_headerSize = 0;
    std::uint64_t m_rows = 0;
};

} // namespace riffle

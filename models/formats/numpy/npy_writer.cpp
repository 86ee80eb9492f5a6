#include "formats/numpy/npy_writer.h"

#include "formats/numpy/npy_header.h"

namespace riffle {

NpyWriter::NpyWriter(const QString &path, bool overwrite, Element element,
                     std::vector<std::size_t> cellShape)
    : m_file(path, overwrite)
    , m_cell{.name = {}, .type = Type::Tensor, .shape = std::move(cellShape), .element = element}
{
    m_headerSize = header(UINT64_MAX).size();
    m_file.write(header(0));
}

void NpyWriter::append(std::string_view rows)
{
    m_file.write(rows);
    m_rows += rows.size() / m_cell.bytesPerCell();
}

void NpyWriter::commit()
{
    m_file.writeAt(0, header(m_rows));
    m_file.commit();
}

std::string NpyWriter::header(std::uint64_t rows) const
{
    std::vector<std::size_t> shape = m_cell.shape;
    shape.insert(shape.begin(), rows);
    return npyHeader(dtypeOf(numberSlot(m_cell.element)), shape, m_headerSize);
}

} // namespace riffle

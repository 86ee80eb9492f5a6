#pragma once

#include "core/buffer.h"
#include "storage/local_file.h"
#include "storage/steady_file.h"

#include <vector>

namespace riffle::excel {

constexpr std::string_view compoundFileMagic = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// Microsoft's file system in a file, which an .xls workbook lives in. One stream is open at a
/// time.
class CompoundFile
{
public:
    CompoundFile(Input &input, Job &job);

    /// False when there is no stream of that name.
    bool openStream(QStringView name);
    std::uint64_t size() const { return m_stream.size; }
    /// Bytes past the stream's end are an error.
    void read(std::uint64_t offset, std::span<char> out);

private:
    /// A stream as pieces of equal size, each at an offset in the file.
    struct Pieces
    {
        std::vector<std::uint64_t> offsets;
        std::uint64_t pieceSize = 0;
        std::uint64_t size = 0;
    };

    std::vector<std::uint32_t> chain(std::uint32_t first,
                                     const std::vector<std::uint32_t> &table) const;
    Pieces piecesOf(const std::vector<std::uint32_t> &sectors) const;
    std::vector<std::uint32_t> tableIn(const std::vector<std::uint32_t> &sectors);
    void read(const Pieces &pieces, std::uint64_t offset, std::span<char> out);
    [[noreturn]] void fail() const;

    QString m_name;
    LocalFile m_local;
    SteadyFile m_file;
    std::uint64_t m_fileSize;
    std::array<std::uint32_t, 128> m_header{};
    std::uint64_t m_sectorSize = 0;
    std::vector<std::uint32_t> m_nextSector;
    Pieces m_stream;
    Bytes m_window; ///< Of the file, to spare a call for each small read.
    std::uint64_t m_windowStart = 0;
};

} // namespace riffle::excel

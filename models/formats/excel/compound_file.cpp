#include "formats/excel/compound_file.h"

#include "core/resources.h"
#include "core/wording.h"
#include "storage/inputs/origin.h"

#include <bit>

namespace riffle::excel {

namespace {

static_assert(std::endian::native == std::endian::little);

// The header's fields, as indices of its 32-bit words.
constexpr std::size_t sectorShiftField = 7;
constexpr std::size_t tableSectorCountField = 11;
constexpr std::size_t directoryField = 12;
constexpr std::size_t miniTableField = 15;
constexpr std::size_t moreTableSectorsField = 17;
constexpr std::size_t firstTableSectorField = 19;

constexpr std::uint32_t lastRegularSector = 0xFFFF'FFFA;
constexpr std::uint64_t miniSectorSize = 64;
constexpr std::uint64_t smallestFullStream = 4096;

struct DirectoryEntry
{
    std::array<char16_t, 32> name;
    std::uint16_t nameBytes;
    std::uint8_t type;
    std::array<std::uint8_t, 49> unused;
    std::uint32_t firstSector;
    std::uint32_t size;
    std::uint32_t sizeHigh;

    bool isStreamCalled(QStringView wanted) const
    {
        return type == 2 && nameBytes == 2 * (wanted.size() + 1)
               && wanted.compare(QStringView(name.data(), wanted.size()), Qt::CaseInsensitive) == 0;
    }
};
static_assert(sizeof(DirectoryEntry) == 128);

template<typename T>
std::span<char> bytesOf(T *first, std::size_t count = 1)
{
    return {reinterpret_cast<char *>(first), count * sizeof(T)};
}

} // namespace

CompoundFile::CompoundFile(Input &input, Job &job)
    : m_name(input.displayName())
    , m_local(input, job)
    , m_file(File::openToRead(m_local.path()))
    , m_fileSize(m_file.size())
{
    m_file.readAt(0, bytesOf(&m_header));
    const std::uint32_t shift = m_header[sectorShiftField] >> 16;
    const std::uint32_t tableSectorCount = m_header[tableSectorCountField];
    if ((shift != 9 && shift != 12) || tableSectorCount > m_fileSize >> shift)
        fail();
    m_sectorSize = std::uint64_t(1) << shift;

    std::vector<std::uint32_t> tableSectors(m_header.begin() + firstTableSectorField,
                                            m_header.end());
    for (std::uint32_t more = m_header[moreTableSectorsField];
         tableSectors.size() < tableSectorCount;) {
        const std::vector<std::uint32_t> listed = tableIn({more});
        tableSectors.insert(tableSectors.end(), listed.begin(), listed.end() - 1);
        more = listed.back();
    }
    tableSectors.resize(tableSectorCount);
    m_nextSector = tableIn(tableSectors);
}

bool CompoundFile::openStream(QStringView name)
{
    const Pieces directory = piecesOf(chain(m_header[directoryField], m_nextSector));
    DirectoryEntry root{};
    DirectoryEntry entry{};
    read(directory, 0, bytesOf(&root));
    for (std::uint64_t at = 0; !entry.isStreamCalled(name); at += sizeof entry) {
        if (at == directory.size)
            return false;
        read(directory, at, bytesOf(&entry));
    }

    if (entry.size >= smallestFullStream) {
        m_stream = piecesOf(chain(entry.firstSector, m_nextSector));
    } else {
        const Pieces container = piecesOf(chain(root.firstSector, m_nextSector));
        const auto nextMiniSector = tableIn(chain(m_header[miniTableField], m_nextSector));
        m_stream = {.offsets = {}, .pieceSize = miniSectorSize};
        for (const std::uint32_t sector : chain(entry.firstSector, nextMiniSector)) {
            const std::uint64_t at = sector * miniSectorSize;
            if (at >= container.size)
                fail();
            m_stream.offsets.push_back(container.offsets[at / m_sectorSize] + at % m_sectorSize);
        }
    }
    if (entry.size > m_stream.offsets.size() * m_stream.pieceSize)
        fail();
    m_stream.size = entry.size;
    return true;
}

void CompoundFile::read(std::uint64_t offset, std::span<char> out)
{
    read(m_stream, offset, out);
}

std::vector<std::uint32_t> CompoundFile::chain(std::uint32_t first,
                                               const std::vector<std::uint32_t> &table) const
{
    std::vector<std::uint32_t> sectors;
    for (std::uint32_t sector = first; sector <= lastRegularSector; sector = table[sector]) {
        if (sector >= table.size() || sectors.size() > m_fileSize / miniSectorSize)
            fail();
        sectors.push_back(sector);
    }
    return sectors;
}

CompoundFile::Pieces CompoundFile::piecesOf(const std::vector<std::uint32_t> &sectors) const
{
    Pieces pieces{.offsets = {}, .pieceSize = m_sectorSize, .size = sectors.size() * m_sectorSize};
    if (pieces.size > m_fileSize)
        fail();
    for (const std::uint64_t sector : sectors)
        pieces.offsets.push_back((sector + 1) * m_sectorSize);
    return pieces;
}

std::vector<std::uint32_t> CompoundFile::tableIn(const std::vector<std::uint32_t> &sectors)
{
    const Pieces pieces = piecesOf(sectors);
    std::vector<std::uint32_t> table(pieces.size / sizeof(std::uint32_t));
    read(pieces, 0, bytesOf(table.data(), table.size()));
    return table;
}

void CompoundFile::read(const Pieces &pieces, std::uint64_t offset, std::span<char> out)
{
    if (offset + out.size() > pieces.size)
        fail();
    while (!out.empty()) {
        const std::uint64_t within = offset % pieces.pieceSize;
        const std::uint64_t at = pieces.offsets[offset / pieces.pieceSize] + within;
        const std::size_t size = std::min<std::uint64_t>(out.size(), pieces.pieceSize - within);
        if (at < m_windowStart || at + size > m_windowStart + m_window.size()) {
            m_windowStart = at;
            m_window.resize(32 * KiB);
            m_window.resize(m_file.readAt(at, m_window));
            if (m_window.size() < size)
                throw truncatedFile(m_name);
        }
        std::copy_n(&m_window[at - m_windowStart], size, out.data());
        out = out.subspan(size);
        offset += size;
    }
}

void CompoundFile::fail() const
{
    throw damagedFile(m_name, tr("its sectors do not fit together"));
}

} // namespace riffle::excel

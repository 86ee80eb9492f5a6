#include "modules/hdf5/output.h"

#include "core/parallel.h"
#include "core/wording.h"
#include "formats/arrays/row_layout.h"
#include "modules/hdf5/attributes.h"

#include <zlib.h>

namespace riffle::hdf5 {

namespace {

/// Half of the cache that readers have by default.
constexpr std::size_t idealChunkBytes = 512 * KiB;
/// Fixed, so that the order of chunks in the file does not depend on the threads.
constexpr std::size_t chunksCompressedAtOnce = 16;
constexpr int compressionLevel = 1;

void markNode(const Session &session, hid_t node, const char *kind, const char *version,
              const QString &title)
{
    setText(session, node, "CLASS", QLatin1String(kind));
    setText(session, node, "VERSION", QLatin1String(version));
    setText(session, node, "TITLE", title);
}

/// Clock times would make two runs differ.
Handle timelessCreation(const Session &session, hid_t kind)
{
    Handle creation(session, H5Pcreate(kind));
    session.check(H5Pset_obj_track_times(creation, false));
    return creation;
}

std::vector<hsize_t> withLength(hsize_t rows, const std::vector<std::size_t> &cellShape)
{
    std::vector<hsize_t> shape{rows};
    shape.insert(shape.end(), cellShape.begin(), cellShape.end());
    return shape;
}

Bytes deflated(std::string_view chunk)
{
    uLongf size = compressBound(chunk.size());
    Bytes stored(size);
    if (compress2(reinterpret_cast<Bytef *>(stored.data()), &size,
                  reinterpret_cast<const Bytef *>(chunk.data()), chunk.size(), compressionLevel)
        != Z_OK)
        throw std::bad_alloc();
    stored.resize(size);
    return stored;
}

} // namespace

Output::Output(const QString &path, bool overwrite, const QString &title)
    : m_name(path)
    , m_file(path, overwrite)

{
    const Session session(m_name);
    const Handle access = m_driver.access(session);
    // Older layouts limit an attribute, such as the column names, to 64 kB.
    session.check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));
    m_root = {session, H5Fcreate("output", H5F_ACC_TRUNC,
                                 timelessCreation(session, H5P_FILE_CREATE), access)};
    markNode(session, m_root, "GROUP", "1.0", title);
    setText(session, m_root, "PYTABLES_FORMAT_VERSION", QStringLiteral("2.1"));
}

void Output::addGroup(const QString &name, const QString &title)
{
    const Session session(m_name);
    const Handle group(session,
                       H5Gcreate2(m_root, name.toUtf8().constData(), H5P_DEFAULT,
                                  timelessCreation(session, H5P_GROUP_CREATE), H5P_DEFAULT));
    markNode(session, group, "GROUP", "1.0", title);
}

void Output::commit()
{
    m_root.close(Session(m_name));
    requireWritten();
    m_file.commit();
}

GrowingDataset::GrowingDataset(Output &output, DatasetPlan plan, Job &job)
    : m_output(output)
    , m_plan(std::move(plan))
    , m_job(job)
{
    const Session session(m_output.name());
    m_rowBytes = blockBytes(m_plan.cellShape, H5Tget_size(m_plan.type), m_output.name());
    m_chunkRows = std::max<std::size_t>(1, idealChunkBytes / m_rowBytes);
}

void GrowingDataset::append(std::string_view rows)
{
    m_rows += rows.size() / m_rowBytes;
    const bool gather = m_plan.compress && chunkBytes() <= idealChunkBytes;
    const std::size_t unit = chunkBytes() * (gather ? chunksCompressedAtOnce : 1);
    while (!rows.empty()) {
        const std::string_view part = rows.substr(0, unit - m_pending.size());
        rows.remove_prefix(part.size());
        if (part.size() == unit) {
            writeChunks(part);
            continue;
        }
        m_pending.append(part);
        if (m_pending.size() == unit) {
            writeChunks(asText(m_pending));
            m_pending.clear();
        }
    }
}

Handle GrowingDataset::finish()
{
    if (m_rows > 0)
        m_chunkRows = std::min<std::uint64_t>(m_chunkRows, m_rows);
    const std::size_t padding = (chunkBytes() - m_pending.size() % chunkBytes()) % chunkBytes();
    std::fill_n(m_pending.extend(padding), padding, 0);
    writeChunks(asText(m_pending));
    return std::move(m_dataset);
}

void GrowingDataset::create()
{
    const Session session(m_output.name());
    const int rank = int(m_plan.cellShape.size()) + 1;
    const Handle space(session,
                       H5Screate_simple(rank, withLength(0, m_plan.cellShape).data(),
                                        withLength(H5S_UNLIMITED, m_plan.cellShape).data()));
    const Handle creation = timelessCreation(session, H5P_DATASET_CREATE);
    session.check(H5Pset_chunk(creation, rank, withLength(m_chunkRows, m_plan.cellShape).data()));
    if (m_plan.compress)
        session.check(H5Pset_deflate(creation, compressionLevel));
    m_dataset = {session, H5Dcreate2(m_output.root(), m_plan.path.toUtf8().constData(), m_plan.type,
                                     space, H5P_DEFAULT, creation, H5P_DEFAULT)};
    if (H5Tget_class(m_plan.type) == H5T_COMPOUND) {
        markNode(session, m_dataset, "TABLE", "2.7", m_plan.title);
    } else {
        markNode(session, m_dataset, "EARRAY", "1.1", m_plan.title);
        setNumber(session, m_dataset, "EXTDIM", 0);
    }
}

void GrowingDataset::writeChunks(std::string_view chunks)
{
    if (m_dataset < 0)
        create();
    if (chunks.empty())
        return;
    if (!m_plan.compress)
        return writeChunk(chunks);
    Workers(m_job, 2 * chunkBytes())
        .run([&](std::uint64_t i, std::size_t) -> std::optional<Commit> {
            if (i * chunkBytes() >= chunks.size())
                return std::nullopt;
            return [this, stored = deflated(chunks.substr(i * chunkBytes(), chunkBytes()))] {
                writeChunk(asText(stored));
            };
        });
}

void GrowingDataset::writeChunk(std::string_view stored)
{
    const Session session(m_output.name());
    std::vector<hsize_t> corner(m_plan.cellShape.size() + 1);
    corner[0] = m_chunks++ * m_chunkRows;
    const std::uint64_t rows = std::min<std::uint64_t>(m_rows, m_chunks * m_chunkRows);
    session.check(H5Dset_extent(m_dataset, withLength(rows, m_plan.cellShape).data()));
    session.check(
        H5Dwrite_chunk(m_dataset, H5P_DEFAULT, 0, corner.data(), stored.size(), stored.data()));
    m_output.requireWritten();
}

} // namespace riffle::hdf5

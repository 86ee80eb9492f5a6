#include "modules/hdf5/input_file.h"

#include "core/resources.h"
#include "core/wording.h"
#include "modules/hdf5/attributes.h"
#include "modules/hdf5/types.h"

#include <QFile>

namespace riffle::hdf5 {

namespace {

herr_t takeHardLink(hid_t, const char *path, const H5L_info_t *link, void *paths)
{
    if (link->type == H5L_TYPE_HARD)
        *static_cast<QStringList *>(paths) << QString::fromUtf8(path);
    return 0;
}

void requireReadableStorage(const Session &session, hid_t creation)
{
    if (H5Pget_layout(creation) == H5D_VIRTUAL || H5Pget_external_count(creation) > 0) {
        throw Error({.file = session.file()},
                    tr("Its values lie in other files, which Riffle does not follow."),
                    tr("Open those files, or save the dataset whole."));
    }
    for (int i = 0; i < H5Pget_nfilters(creation); ++i) {
        std::array<char, 64> name{};
        const H5Z_filter_t filter = H5Pget_filter2(creation, unsigned(i), nullptr, nullptr, nullptr,
                                                   name.size(), name.data(), nullptr);
        if (H5Zfilter_avail(filter) <= 0) {
            throw Error(
                {.file = session.file()},
                tr("It is compressed with %1, which this HDF5 library lacks.")
                    .arg(name[0] ? quotedExcerpt(name.data()) : tr("filter %1").arg(filter)),
                tr("Install that filter's HDF5 plugin, or save the file with gzip."));
        }
    }
}

/// The bytes in all the chunks that one row passes through. With a smaller cache, each chunk is
/// decompressed again for each batch.
std::size_t bytesAcrossChunks(hid_t creation, const std::vector<std::size_t> &shape,
                              std::size_t itemBytes)
{
    std::vector<hsize_t> chunk(shape.size());
    if (H5Pget_layout(creation) != H5D_CHUNKED || H5Pget_nfilters(creation) <= 0
        || H5Pget_chunk(creation, int(chunk.size()), chunk.data()) <= 0)
        return 0;
    std::size_t bytes = itemBytes * chunk[0];
    for (std::size_t i = 1; i < shape.size(); ++i)
        bytes *= (shape[i] + chunk[i] - 1) / chunk[i] * chunk[i];
    return bytes;
}

/// One dataset, and how it is read.
struct Reading
{
    std::shared_ptr<const InputFile> file;
    QString name;
    std::vector<std::size_t> shape;
    std::size_t rowBytes;
    Reservation cache;
    Handle type;
    Handle dataset;

    void read(std::uint64_t first, std::size_t rows, Column &stored) const
    {
        const Session session(name);
        const Handle inFile(session, H5Dget_space(dataset));
        Handle inMemory(session, H5Screate(H5S_SCALAR));
        if (!shape.empty()) {
            std::vector<hsize_t> start(shape.size());
            std::vector<hsize_t> count(shape.begin(), shape.end());
            start[0] = first;
            count[0] = rows;
            session.check(H5Sselect_hyperslab(inFile, H5S_SELECT_SET, start.data(), nullptr,
                                              count.data(), nullptr));
            inMemory = {session, H5Screate_simple(int(count.size()), count.data(), nullptr)};
        }
        const Handle transfer(session, H5Pcreate(H5P_DATASET_XFER));
        session.check(H5Pset_vlen_mem_manager(
            transfer, allocateText, &stored.arena, [](void *, void *) {}, nullptr));
        // Chunks that were never written may leave their part untouched.
        stored.elements.assign(rows * rowBytes, 0);
        session.check(H5Dread(dataset, type, inMemory, inFile, transfer, stored.elements.data()));
        file->requireUnchanged();
    }

    static void *allocateText(std::size_t bytes, void *texts)
    {
        auto *arena = static_cast<Arena *>(texts);
        char *room = arena->room(bytes);
        arena->keep(bytes);
        return room;
    }
};

/// Gives a plain array the shape, the names and the classes that its attributes state.
RowLayout describedLayout(const Session &session, hid_t dataset, Slot item,
                          const std::vector<std::size_t> &cellShape)
{
    const QStringList classes = textsOf(session, dataset, classesAttribute);
    if (!classes.isEmpty() && item.field.type == Type::Integer) {
        item.field.type = Type::Category;
        item.coding = Coding::Code;
        for (const QString &label : classes) {
            item.codes.push_back(std::int64_t(item.codes.size()));
            item.field.labels.push_back(label.toStdString());
        }
    }

    RowLayout layout = layoutOfArray(item, cellShape, session.file());
    const QStringList names = textsOf(session, dataset, columnsAttribute);
    const std::vector<std::size_t> imageShape = numbersOf(session, dataset, cellShapeAttribute);
    const std::optional<Slot> image = tensorSlot(item, imageShape);
    if (image && !imageShape.empty()
        && blockBytes(imageShape, item.size(), session.file()) == layout.rowBytes) {
        layout = {.cells = {*image}, .rowBytes = layout.rowBytes};
    } else if (std::size_t(names.size()) * item.size() == layout.rowBytes) {
        layout = {};
        for (qsizetype i = 0; i < names.size(); ++i)
            layout.append(item);
    }
    if (std::size_t(names.size()) == layout.cells.size()) {
        for (qsizetype i = 0; i < names.size(); ++i)
            layout.cells[std::size_t(i)].field.name = names[i];
    }
    return layout;
}

} // namespace

InputFile::InputFile(Input &input, Job &job)
    : m_name(input.displayName())
    , m_fingerprint(input.fingerprint())
    , m_local(input, job)
{
    const Session session(m_name);
    const Handle access(session, H5Pcreate(H5P_FILE_ACCESS));
    // A lock would keep other programs from writing the file for as long as a tab shows it.
    session.check(H5Pset_file_locking(access, false, true));
    m_file = {session, H5Fopen(QFile::encodeName(m_local.path()), H5F_ACC_RDONLY, access)};

    QStringList paths;
    session.check(H5Lvisit(m_file, H5_INDEX_NAME, H5_ITER_INC, takeHardLink, &paths));
    for (const QString &path : paths) {
        job.checkpoint();
        const H5I_type_t kind = H5Iget_type(openObject(session, path));
        if (kind == H5I_GROUP || kind == H5I_DATASET)
            (kind == H5I_GROUP ? m_groups : m_datasets) << path;
    }
}

QString InputFile::nameOf(const QString &path) const
{
    return QStringLiteral("%1 › %2").arg(m_name, path);
}

Handle InputFile::openObject(const Session &session, const QString &path) const
{
    return {session, H5Oopen(m_file, ('/' + path.toUtf8()).constData(), H5P_DEFAULT)};
}

QStringList InputFile::attribute(const QString &path, const char *name) const
{
    const Session session(nameOf(path));
    return textsOf(session, openObject(session, path), name);
}

std::uint64_t InputFile::length(const QString &path) const
{
    const Session session(nameOf(path));
    const Handle space(session, H5Dget_space(openObject(session, path)));
    const std::vector<std::size_t> shape = shapeOf(session, space);
    return shape.empty() ? std::uint64_t(H5Sget_simple_extent_npoints(space)) : shape[0];
}

Array InputFile::array(const QString &path) const
{
    const Session session(nameOf(path));
    Handle dataset = openObject(session, path);
    const Handle creation(session, H5Dget_create_plist(dataset));
    requireReadableStorage(session, creation);
    const Handle storedType(session, H5Dget_type(dataset));
    const std::vector<std::size_t> shape = shapeOf(session, Handle(session, H5Dget_space(dataset)));
    const std::vector<std::size_t> cellShape(shape.begin() + !shape.empty(), shape.end());

    RowLayout layout;
    Handle type = appendSlots(session, storedType, {}, layout);
    if (H5Tget_class(storedType) != H5T_COMPOUND) {
        layout = describedLayout(session, dataset, layout.cells[0], cellShape);
    } else if (blockBytes(cellShape, layout.rowBytes, session.file()) != layout.rowBytes) {
        throw Error({.file = session.file()},
                    tr("A compound dataset can be read only with one dimension."));
    }

    // A dataset takes its cache's size from whoever opens it first.
    constexpr std::size_t cacheSlots = 20011;
    const std::size_t wanted = bytesAcrossChunks(creation, shape, H5Tget_size(storedType));
    Reservation cache(0, wanted <= Reservation::available() / 2 ? wanted : 0);
    const Handle access(session, H5Pcreate(H5P_DATASET_ACCESS));
    session.check(H5Pset_chunk_cache(access, cacheSlots, cache.bytes(), 1));
    dataset.close(session);
    dataset = {session, H5Dopen2(m_file, path.toUtf8().constData(), access)};

    const auto reading =
        std::make_shared<const Reading>(shared_from_this(), session.file(), shape, layout.rowBytes,
                                        std::move(cache), std::move(type), std::move(dataset));
    return {.name = session.file(),
            .rows = length(path),
            .layout = std::move(layout),
            .open = [reading](Job &, std::uint64_t next) -> RowReader {
                return [reading, next](std::size_t rows, Column &stored) mutable {
                    reading->read(next, rows, stored);
                    next += rows;
                };
            },
            .fingerprint = m_fingerprint.isEmpty() ? QByteArray() : m_fingerprint + path.toUtf8()};
}

} // namespace riffle::hdf5

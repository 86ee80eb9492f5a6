#include "formats/hdf5/hdf5_format.h"

#include "core/wording.h"
#include "formats/hdf5/hdf5_module.h"
#include "formats/module.h"

#include <thread>

namespace riffle {

namespace {

const Hdf5Module &hdf5Module()
{
    static const void *const loaded = loadModule(
        QStringLiteral("HDF5"), tr("Keep the lib folder beside the folder of Riffle's programs."));
    return *static_cast<const Hdf5Module *>(loaded);
}

/// The signature may follow a block of other data, as in MATLAB's files.
bool hasHdf5Signature(std::string_view head, const QString &)
{
    return std::ranges::any_of(std::array<std::size_t, 4>{0, 512, 1024, 2048}, [&](std::size_t at) {
        return at < head.size() && head.substr(at).starts_with("\x89HDF\r\n\x1a\n");
    });
}

} // namespace

Format hdf5Format()
{
    return {.name = QStringLiteral("hdf5"),
            .title = tr("HDF5"),
            .endings = {"h5", "hdf5", "hdf"},
            .followable = false,
            .recognises = hasHdf5Signature,
            .members = [](auto &&...given) { return hdf5Module().members(given...); },
            .open = [](auto &&...given) { return hdf5Module().open(given...); },
            .write = [](auto &&...given) { return hdf5Module().write(given...); }};
}

std::future<void> TrainingFile::loadAhead()
{
    return std::async(std::launch::async, [] {
        // No thread can start while a library is being loaded, so the readers go first.
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        hdf5Module();
    });
}

std::unique_ptr<TrainingFile> TrainingFile::create(const QString &path, bool overwrite,
                                                   const TrainingLayout &layout, Job &job)
{
    return hdf5Module().createTrainingFile(path, overwrite, layout, job);
}

} // namespace riffle

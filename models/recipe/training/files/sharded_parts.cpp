#include "core/wording.h"
#include "formats/opening/manifest.h"
#include "recipe/shards/cut.h"
#include "recipe/training/files/part_files.h"
#include "steps/order/shuffle.h"
#include "storage/system/file_names.h"

#include <QJsonArray>

namespace riffle {

WrittenParts writeParts(const PartRequest &request, Job &job)
{
    const TrainingPreset &preset = trainingPresetNamed(request.output.preset);
    if (!preset.format.isEmpty())
        return writeTableParts(request, job);
    if (preset.name == u"sqlite")
        return writeSqliteParts(request, job);
    return preset.name == u"hdf5" ? writeHdf5Parts(request, job) : writeNumpyParts(request, job);
}

WrittenParts writeShardedParts(const PartRequest &request, ShardSize size, Job &job)
{
    const QString ending = trainingPresetNamed(request.output.preset).ending;
    WrittenParts all;
    QList<ManifestEntry> entries;
    for (const Part part : request.output.parts) {
        const QString name = partName(part);
        std::shared_ptr<Source> rows = rowsOfParts(request.table, {part}, job);
        if (request.output.shuffled.contains(part))
            rows = shuffled(rows, request.seed);
        PartRequest one = request;
        one.output.parts = {part};
        one.output.shuffled.clear();
        one.fileName = ending.isEmpty() ? QString() : name + u'.' + ending;

        QJsonArray folders;
        for (const std::shared_ptr<Source> &shard : cutIntoShards(rows, size, false, job)) {
            const QString folder = name + u'-' + shardNumber(std::size_t(folders.size()));
            createFolders(request.folder.filePath(folder));
            one.table = shard;
            one.folder = QDir(request.folder.filePath(folder));
            const WrittenParts written = writeParts(one, job);
            for (const QJsonValue file : written.files[name].toObject())
                entries.append({folder + u'/' + file.toString(), written.rows[std::size_t(part)]});
            all.rows[std::size_t(part)] += written.rows[std::size_t(part)];
            all.files[name] = written.files[name];
            if (all.notes.isEmpty())
                all.notes = written.notes;
            folders << folder;
        }
        all.shards[name] = folders;
    }
    writeManifest(request.folder, entries, all.rows[0] + all.rows[1] + all.rows[2], job);
    return all;
}

} // namespace riffle

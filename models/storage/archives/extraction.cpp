#include "storage/archives/extraction.h"

#include "core/error.h"
#include "core/wording.h"
#include "storage/disk_space.h"
#include "storage/inputs/streams.h"
#include "storage/staging.h"

namespace riffle {

namespace {

void requireClearWay(QString way, const QString &path)
{
    const QStringList parts = path.split(u'/');
    for (const QString &part : parts) {
        way += u'/' + part;
        const QFileInfo there(way);
        const bool last = &part == &parts.back();
        if (there.isSymLink() || (there.exists() && !(last ? there.isFile() : there.isDir()))) {
            throw Error({.file = way}, tr("This is in the way of the member “%1”.").arg(path),
                        tr("Move it away, or choose another folder."));
        }
    }
}

} // namespace

QStringList extractMembers(const std::vector<Member> &members, const QString &folder,
                           bool overwrite, Job &job,
                           const std::function<std::shared_ptr<Input>(const QString &path)> &open)
{
    Staging staging(folder);
    QStringList paths;
    std::uint64_t total = 0;
    for (const Member &member : members) {
        requireClearWay(folder, member.path);
        staging.requireRoomFor(member.path, overwrite);
        paths << member.path;
        total += std::min(member.size.value_or(0), UINT64_MAX - total);
    }
    requireFreeSpace(folder, total);

    std::uint64_t done = 0;
    for (const QString &path : std::as_const(paths)) {
        job.checkpoint();
        File file = staging.create(path);
        readThrough(*open(path), job, 0, [&](std::string_view bytes) {
            file.write(bytes);
            job.report(done += bytes.size(), total);
        });
        file.sync();
    }

    QStringList files;
    for (const QString &path : std::as_const(paths)) {
        requireClearWay(folder, path);
        files << QDir(folder).path() + u'/' + path;
    }
    staging.commit(paths, {}, overwrite);
    return files;
}

} // namespace riffle

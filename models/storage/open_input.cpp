#include "storage/open_input.h"

#include "core/wording.h"
#include "storage/compression/codec.h"
#include "storage/compression/decompress.h"
#include "storage/inputs/file_input.h"
#include "storage/inputs/spool.h"
#include "storage/inputs/streams.h"

#include <QDir>
#include <QFileInfo>

namespace riffle {

namespace {

std::shared_ptr<Input> openInFolder(const QDir &folder, const QString &fileName, Job &job)
{
    for (const QString &name : withCompressionEndings(fileName)) {
        if (const QString path = QDir::cleanPath(folder.filePath(name)); QFileInfo(path).isFile())
            return openFile(path, job);
    }
    return {};
}

Origin originOfFile(const File &file, const QString &path)
{
    if (path == u"-")
        return {file.name(), file.name()};
    const QFileInfo info(path);
    return {.displayName = path,
            .fileName = withoutCompressionEnding(info.fileName()),
            .sibling = [folder = info.path()](Job &job, const QString &name) {
                return openInFolder(folder, name, job);
            }};
}

} // namespace

std::shared_ptr<Input> openFile(const QString &path, Job &job, Reading reading)
{
    File file = File::openToRead(path);
    const FileStatus status = file.status();
    Origin origin = originOfFile(file, path);
    if (status.kind == FileStatus::Kind::Folder)
        throw Error({.file = path}, tr("This is a folder."), tr("Choose a file in it."));
    if (status.kind == FileStatus::Kind::Other)
        return decompressed(pipeInput(std::move(file), origin, reading == Reading::Live), job);
    if (path == u"-") {
        const std::uint64_t start = file.position();
        return decompressed(sliceOf(plainInput(std::move(file), {}, origin), start, {}, origin),
                            job);
    }

    Origin settled = origin;
    settled.fingerprint = status.identity + ':' + status.version;
    const std::shared_ptr<Input> plain = plainInput(std::move(file), path, std::move(settled));
    std::shared_ptr<Input> content = decompressed(plain, job);
    if (reading == Reading::Live && content == plain)
        return followedInput(File::openToRead(path), std::move(origin));
    return content;
}

bool isPipe(const QString &path)
{
    const std::optional<FileStatus> status = File::statusOf(path);
    return status && status->kind == FileStatus::Kind::Other;
}

QByteArray readHead(Input &input, Job &job, std::size_t size)
{
    QByteArray head(qsizetype(std::min<std::uint64_t>(size, input.size().value_or(size))),
                    Qt::Uninitialized);
    head.truncate(qsizetype(input.open(job)->read({head.data(), std::size_t(head.size())})));
    return head;
}

} // namespace riffle

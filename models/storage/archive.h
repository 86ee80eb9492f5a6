#pragma once

#include "storage/input.h"

#include <QStringList>

#include <vector>

namespace riffle {

/// How many archives and compressed files may lie inside one another.
constexpr int deepestNesting = 8;
/// How many files an archive may hold, those of inner archives included.
constexpr std::size_t mostMembers = 200'000;

/// A file in an archive.
struct Member
{
    /// Folders and inner archives are parts of it: "inner.zip/data/t.csv.gz".
    QString path;
    std::optional<std::uint64_t> size{};
};

/// A zip, tar, 7z or rar archive, together with the archives inside it. Links, folders and the
/// decoys that macOS adds are left out. Any thread may call anything.
class Archive
{
public:
    virtual ~Archive() = default;

    /// Whether a file with these first bytes (512 or more, if it has them) is one.
    static bool recognises(std::string_view head);
    /// Null when the content is no archive.
    static std::shared_ptr<Archive> open(const std::shared_ptr<Input> &input, Job &job);

    /// In stored order, with each inner archive replaced by its members.
    virtual std::vector<Member> members(Job &job) = 0;
    /// The content of the member with exactly that path, without its compression; or null.
    virtual std::shared_ptr<Input> member(const QString &path, Job &job) = 0;
    /// Writes those members or folders (all, if none is named) under `folder` and nowhere else,
    /// whatever their names say, and returns the files written. A failure leaves none of them.
    virtual QStringList extract(const QStringList &paths, const QString &folder, bool overwrite,
                                Job &job) = 0;
};

} // namespace riffle

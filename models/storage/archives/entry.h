#pragma once

#include "storage/inputs/origin.h"

namespace riffle {

/// A regular file as one archive stores it.
struct ArchiveEntry
{
    QString path; ///< As the archive spells it, which may be anything.
    std::optional<std::uint64_t> size{};
    std::function<std::shared_ptr<Input>(Origin, Job &)> open{};
    /// Whether opening it may mean unpacking all the entries before it.
    bool solid = false;
};

using TakeEntry = std::function<void(ArchiveEntry)>;

void listZip(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take);
void listTar(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take);
void listSevenZip(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take);
void listRar(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take);
void listRar5(const std::shared_ptr<Input> &input, Job &job, const TakeEntry &take);

/// A stored name is UTF-8 or, from older programs, in the code page that zip prescribes.
QString entryName(QByteArrayView bytes);

} // namespace riffle

#pragma once

#include "formats/format.h"
#include "formats/open_source.h"

namespace riffle {

/// What a file's first bytes say it is: in a format, an archive, or neither.
struct Content
{
    const Format *format = nullptr;
    bool isArchive = false;
};

Content contentOf(Input &input, Job &job);

/// Tells tables from what comes with them in an archive or a folder. `open` is called only when
/// the name does not settle it.
void classifyFiles(QList<SourceMember> &files, Job &job,
                   const std::function<std::shared_ptr<Input>(const QString &name)> &open);

} // namespace riffle

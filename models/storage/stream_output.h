#pragma once

#include "core/job.h"

#include <memory>
#include <string_view>

namespace riffle {

/// An OutputFile written from front to back and compressed as its ending says (.gz, .zst), on
/// several threads. Frames are cut by byte offset alone, so neither the threads nor the sizes of
/// the writes change the result. "-" is standard output.
class StreamOutput
{
public:
    StreamOutput(const QString &path, bool overwrite, Job &job);
    ~StreamOutput();

    /// One thread at a time, not necessarily the same one. Small writes are gathered.
    void write(std::string_view bytes);
    void commit();

private:
    class Private;
    std::unique_ptr<Private> d;
};

/// False for a pipe or a device, where an attempt that is given up cannot be taken back.
bool canBeWrittenTwice(const QString &path);

} // namespace riffle

#pragma once

#include "core/job.h"

#include <QByteArray>
#include <QString>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace riffle {

/// Bytes read from front to back, by one thread at a time.
class Stream
{
public:
    virtual ~Stream() = default;

    /// Fills `out` and returns its size, or less at the end; 0 once nothing is left. Only a live
    /// input returns less before its end. Damage and truncation are errors.
    virtual std::size_t read(std::span<char> out) = 0;
};

/// The content of one file, after any compression and archives around it have been taken off.
/// Several threads may call it at once, and it can be read any number of times.
class Input
{
public:
    virtual ~Input() = default;

    /// For messages: "bikes.zip › hour.csv".
    virtual QString displayName() const = 0;
    /// Without folders and compression endings: "hour.csv".
    virtual QString fileName() const = 0;
    /// The file that holds exactly these bytes; empty when there is none. See also LocalFile.
    virtual QString path() const { return {}; }

    /// Known for a plain file, for most archive members, and for anything once read to its end.
    virtual std::optional<std::uint64_t> size() const = 0;
    /// The size, or the best guess so far; 0 when there is none.
    virtual std::uint64_t estimatedSize() const { return size().value_or(0); }

    /// Reads from `offset` on. The job must outlive the stream.
    virtual std::unique_ptr<Stream> open(Job &job, std::uint64_t offset = 0) = 0;
    /// True when open() costs nothing at any offset and the size is known, so that workers can
    /// read side by side.
    virtual bool isRandomAccess() const { return false; }
    /// True for a file that is being followed or a pipe that is being watched: reads wait for
    /// more bytes, and return as soon as there are some.
    virtual bool isLive() const { return false; }

    /// The file of that name in the same folder or archive, or null.
    virtual std::shared_ptr<Input> sibling(Job &, const QString & /*fileName*/) { return {}; }
    /// Changes whenever the content may have. Empty when that cannot be told.
    virtual QByteArray fingerprint() const { return {}; }
};

} // namespace riffle

#pragma once

#include "storage/inputs/streams.h"
#include "storage/open_input.h"
#include "support/files.h"
#include "support/packing.h"
#include "support/suite.h"

namespace riffle::test {

inline QByteArray bytesOf(Input &input, std::uint64_t offset = 0)
{
    Job job;
    QByteArray all;
    readThrough(input, job, offset,
                [&](std::string_view bytes) { all.append(bytes.data(), qsizetype(bytes.size())); });
    return all;
}

inline QByteArray nextBytes(Stream &stream, qsizetype most)
{
    QByteArray bytes(most, '\0');
    bytes.truncate(qsizetype(stream.read({bytes.data(), std::size_t(most)})));
    return bytes;
}

inline std::shared_ptr<Input> opened(const QString &path, Reading reading = Reading::ToEnd)
{
    Job job;
    return openFile(path, job, reading);
}

inline QByteArray withFlippedBit(QByteArray bytes, qsizetype at)
{
    bytes[at] = char(bytes[at] ^ 4);
    return bytes;
}

} // namespace riffle::test

#include "fuzz/targets/stored_zip.h"

#include <QtEndian>

#include <zlib.h>

namespace riffle::fuzz {

namespace {

QByteArray littleEndian(std::uint64_t number, qsizetype size)
{
    const std::uint64_t stored = qToLittleEndian(number);
    return {reinterpret_cast<const char *>(&stored), size};
}

} // namespace

QByteArray storedZip(const QByteArrayList &namesAndContents)
{
    const auto zeros = [](qsizetype count) { return QByteArray(count, '\0'); };
    QByteArray members;
    QByteArray directory;
    for (qsizetype at = 0; at + 1 < namesAndContents.size(); at += 2) {
        const QByteArray &name = namesAndContents[at];
        const QByteArray &content = namesAndContents[at + 1];
        const auto crc =
            crc32_z(0, reinterpret_cast<const Bytef *>(content.data()), content.size());
        const QByteArray header = zeros(10) + littleEndian(crc, 4)
                                  + littleEndian(content.size(), 4).repeated(2)
                                  + littleEndian(name.size(), 4);
        directory +=
            "PK\1\2" + zeros(2) + header + zeros(10) + littleEndian(members.size(), 4) + name;
        members += "PK\3\4" + header + name + content;
    }
    return members + directory + "PK\5\6" + zeros(4)
           + littleEndian(namesAndContents.size() / 2, 2).repeated(2)
           + littleEndian(directory.size(), 4) + littleEndian(members.size(), 4) + zeros(2);
}

} // namespace riffle::fuzz

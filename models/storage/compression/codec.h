#pragma once

#include <QStringList>

#include <cstdint>
#include <span>
#include <string_view>

namespace riffle {

/// How a single file is compressed.
enum class Codec : std::uint8_t { None, Gzip, Zstd, Bzip2, Xz, Compress };

struct CodecEnding
{
    QLatin1String packed; ///< ".tgz"
    QLatin1String plain;  ///< What takes its place: ".tar"
    Codec codec;
};

std::span<const CodecEnding> codecEndings();
/// The path itself, and then with each of those endings.
QStringList withCompressionEndings(const QString &path);
/// "a.csv.gz" gives "a.csv" and "a.tgz" gives "a.tar".
QString withoutCompressionEnding(const QString &path);

/// What the name promises. Only outputs go by it.
Codec codecOfName(const QString &path);
/// What a file that starts with `head` is compressed with.
Codec codecOfContent(std::string_view head);

} // namespace riffle

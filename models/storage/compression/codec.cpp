#include "storage/compression/codec.h"

#include <array>

namespace riffle {

std::span<const CodecEnding> codecEndings()
{
    using Text = QLatin1String;
    static const std::array<CodecEnding, 10> endings{{
        {Text(".gz"), {}, Codec::Gzip},
        {Text(".gzip"), {}, Codec::Gzip},
        {Text(".tgz"), Text(".tar"), Codec::Gzip},
        {Text(".zst"), {}, Codec::Zstd},
        {Text(".zstd"), {}, Codec::Zstd},
        {Text(".bz2"), {}, Codec::Bzip2},
        {Text(".tbz2"), Text(".tar"), Codec::Bzip2},
        {Text(".xz"), {}, Codec::Xz},
        {Text(".txz"), Text(".tar"), Codec::Xz},
        {Text(".Z"), {}, Codec::Compress},
    }};
    return endings;
}

QStringList withCompressionEndings(const QString &path)
{
    QStringList paths{path};
    for (const CodecEnding &ending : codecEndings())
        paths << path + ending.packed;
    return paths;
}

QString withoutCompressionEnding(const QString &path)
{
    for (const CodecEnding &ending : codecEndings()) {
        if (path.endsWith(ending.packed, Qt::CaseInsensitive))
            return path.chopped(ending.packed.size()) + ending.plain;
    }
    return path;
}

Codec codecOfName(const QString &path)
{
    for (const CodecEnding &ending : codecEndings()) {
        if (path.endsWith(ending.packed, Qt::CaseInsensitive))
            return ending.codec;
    }
    return Codec::None;
}

Codec codecOfContent(std::string_view head)
{
    using namespace std::string_view_literals;
    if (head.starts_with("\x1f\x8b"))
        return Codec::Gzip;
    if (head.starts_with("\x1f\x9d"))
        return Codec::Compress;
    if (head.starts_with("\xfd\x37zXZ\0"sv))
        return Codec::Xz;
    // pzstd begins with a frame that is to be skipped.
    if (head.starts_with("\x28\xb5\x2f\xfd") || head.starts_with("\x50\x2a\x4d\x18"))
        return Codec::Zstd;
    // "BZh" could begin a header line, so the mark of the first block or of the end must follow.
    if (head.size() >= 10 && head.starts_with("BZh")
        && (head.substr(4, 6) == "1AY&SY" || head.substr(4, 6) == "\x17\x72\x45\x38\x50\x90"))
        return Codec::Bzip2;
    return Codec::None;
}

} // namespace riffle

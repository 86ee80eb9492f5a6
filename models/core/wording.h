#pragma once

#include <QString>
#include <QStringList>

#include <cstdint>
#include <string_view>

namespace riffle {

/// Translates text outside a QObject.
QString tr(const char *text);

/// "17,379", in the user's locale.
QString grouped(std::uint64_t number);

/// "1 row", "17,379 rows".
QString counted(std::uint64_t number, const QString &one, const QString &many);

/// "1.4 GB".
QString byteSize(std::uint64_t bytes);

/// A cell or a line for use in a message: in quotation marks, on one line, cut short when long.
QString quotedExcerpt(std::string_view text);

/// "age, hours and 3 more".
QString listedNames(const QStringList &names, qsizetype most = 3);
/// The same with more names, for a message that offers a choice.
inline QString shortList(const QStringList &names)
{
    return listedNames(names, 8);
}

/// At most `longest` characters, the last of them "…" where it goes on.
QString shortened(const QString &text, qsizetype longest);

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}

} // namespace riffle

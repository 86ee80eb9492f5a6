#include "core/wording.h"

#include <QCoreApplication>
#include <QLocale>

namespace riffle {

QString tr(const char *text)
{
    return QCoreApplication::translate("riffle", text);
}

QString grouped(std::uint64_t number)
{
    // The C locale has no thousands separator, which makes large counts hard to read.
    const QLocale user;
    return (user.language() == QLocale::C ? QLocale(QLocale::English) : user)
        .toString(qulonglong(number));
}

QString counted(std::uint64_t number, const QString &one, const QString &many)
{
    return grouped(number) + u' ' + (number == 1 ? one : many);
}

QString byteSize(std::uint64_t bytes)
{
    return QLocale().formattedDataSize(qint64(bytes), 1, QLocale::DataSizeSIFormat);
}

QString listedNames(const QStringList &names, qsizetype most)
{
    if (names.size() <= most + 1)
        return names.join(u", ");
    return tr("%1 and %2 more").arg(names.mid(0, most).join(u", "), grouped(names.size() - most));
}

QString shortened(const QString &text, qsizetype longest)
{
    return text.size() > longest ? text.left(longest - 1) + u'…' : text;
}

QString quotedExcerpt(std::string_view text)
{
    constexpr qsizetype longest = 60;
    QString shown = toQString(text.substr(0, 4 * longest + 4));
    if (shown.size() > longest)
        shown = shown.left(longest) + u'…';
    for (QChar &character : shown) {
        if (character.category() == QChar::Other_Control)
            character = u' ';
    }
    return u'“' + shown + u'”';
}

} // namespace riffle

#include "library/citation.h"

#include "core/wording.h"

namespace riffle {

namespace {

const QLatin1String uciPublisher("UCI Machine Learning Repository");

/// "Saverio De Vito" gives "De Vito, S.".
QString surnameAndInitials(const QString &person)
{
    static const QStringList particles{"da", "de", "del", "der", "di", "van", "von"};
    QStringList given = person.simplified().split(u' ');
    QString surname = given.takeLast();
    while (given.size() > 1 && particles.contains(given.last(), Qt::CaseInsensitive))
        surname.prepend(given.takeLast() + u' ');
    for (QString &name : given)
        name = name.left(1) + u'.';
    return given.isEmpty() ? surname : surname + ", " + given.join(u' ');
}

QString authorList(const QStringList &creators)
{
    QStringList authors;
    for (const QString &creator : creators)
        authors.append(surnameAndInitials(creator));
    const QString last = authors.takeLast();
    return authors.isEmpty() ? last : authors.join(u", ") + " & " + last;
}

QString linkTo(const CatalogueEntry &entry)
{
    if (entry.doi.isEmpty())
        return entry.page.toString(QUrl::FullyEncoded);
    const QUrl link(isWebAddress(entry.doi) ? entry.doi : "https://doi.org/" + entry.doi);
    return link.toString(QUrl::FullyEncoded);
}

QString escapedForTeX(const QString &text)
{
    QString escaped;
    for (const QChar character : text) {
        if (QStringView(u"&%$#_").contains(character))
            escaped += QChar(u'\\') + QString(character);
        else if (QStringView(u"\\{}^~").contains(character))
            escaped += QStringLiteral("{\\char%1}").arg(int(character.unicode()));
        else
            escaped += character;
    }
    return escaped;
}

} // namespace

QString citationText(const CatalogueEntry &entry)
{
    const QString year = entry.year > 0 ? QStringLiteral(" (%1).").arg(entry.year) : QString();
    const QString title = tr("%1 [Dataset].").arg(entry.name);
    QString text =
        entry.creators.isEmpty() ? title + year : authorList(entry.creators) + year + u' ' + title;
    if (entry.uciId > 0)
        text += u' ' + QString(uciPublisher) + u'.';
    return text + u' ' + linkTo(entry);
}

QString citationBibTeX(const CatalogueEntry &entry)
{
    QStringList lines{"@misc{" + entry.key};
    const auto add = [&](const QString &field, const QString &value) {
        if (!value.isEmpty())
            lines.append(QStringLiteral("  %1 = {%2}").arg(field, value));
    };
    add("author", escapedForTeX(entry.creators.join(u" and ")));
    add("title", u'{' + escapedForTeX(entry.name) + u'}');
    add("year", entry.year > 0 ? QString::number(entry.year) : QString());
    add("howpublished", entry.uciId > 0 ? uciPublisher : QLatin1String());
    add("url", linkTo(entry));
    return lines.join(u",\n") + "\n}";
}

} // namespace riffle

#include "formats/opening/member_names.h"

#include "core/wording.h"
#include "storage/compression/codec.h"

#include <QRegularExpression>

#include <vector>

namespace riffle {

bool isPattern(const QString &name)
{
    return name.contains(u'*') || name.contains(u'?') || name.contains(u'[');
}

QStringList inNaturalOrder(const QStringList &names)
{
    static const QRegularExpression piece(QStringLiteral("([0-9]+)|[^0-9]+"));
    std::vector<std::pair<QString, QString>> keyed;
    for (const QString &name : names) {
        QString key;
        for (const QRegularExpressionMatch &match : piece.globalMatch(name))
            key += match.captured().rightJustified(match.capturedLength(1) > 0 ? 20 : 0, u'0');
        keyed.emplace_back(key, name);
    }
    std::sort(keyed.begin(), keyed.end());
    QStringList sorted;
    for (const auto &[key, name] : keyed)
        sorted << name;
    return sorted;
}

QStringList namesEndingIn(const QStringList &names, const QString &wanted)
{
    if (names.contains(wanted))
        return {wanted};
    const QString tail = u'/' + wanted;
    QStringList found;
    for (const QString &name : names) {
        const QString path = u'/' + name;
        if (path.endsWith(tail) || withoutCompressionEnding(path).endsWith(tail)
            || path.endsWith(tail + ".npy")) // NumPy names its arrays without the ending.
            found << name;
    }
    return found;
}

QStringList namesCoveredBy(const QStringList &names, const QString &patternOrFolder)
{
    const QString pattern = QRegularExpression::wildcardToRegularExpression(
        patternOrFolder.chopped(patternOrFolder.endsWith(u'/') ? 1 : 0),
        QRegularExpression::UnanchoredWildcardConversion);
    const QRegularExpression covered("(^|/)" + pattern + "($|/)");
    return covered.isValid() ? inNaturalOrder(names.filter(covered)) : QStringList();
}

} // namespace riffle

#include "images/class_names.h"

namespace riffle {

namespace {

QHash<QString, QString> numberedFrom(int first, const QStringList &names)
{
    QHash<QString, QString> numbered;
    for (const QString &name : names)
        numbered[QString::number(first++)] = name;
    return numbered;
}

QStringList eachLetter(const QString &letters)
{
    return letters.split(QString(), Qt::SkipEmptyParts);
}

} // namespace

QHash<QString, QString> knownClassNames(const QString &sourceName, const QStringList &firstLabels)
{
    const QString name = sourceName.toLower().remove(u'-').remove(u'_');
    const QString start = firstLabels.mid(0, 12).join(QString());
    const QString capitals = QStringLiteral("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const QString digitsAndCapitals = "0123456789" + capitals;

    if (name.contains(u"fashionmnist") || start == u"900302725509" || start == u"921161465745") {
        return numberedFrom(0, {"T-shirt/top", "Trouser", "Pullover", "Dress", "Coat", "Sandal",
                                "Shirt", "Sneaker", "Bag", "Ankle boot"});
    }
    if (name.contains(u"cifar10") && !name.contains(u"cifar100")) {
        return numberedFrom(0, {"airplane", "automobile", "bird", "cat", "deer", "dog", "frog",
                                "horse", "ship", "truck"});
    }
    if (name.contains(u"emnistletters"))
        return numberedFrom(1, eachLetter(capitals));
    if (name.contains(u"emnistbyclass"))
        return numberedFrom(0, eachLetter(digitsAndCapitals + capitals.toLower()));
    if (name.contains(u"emnistbalanced") || name.contains(u"emnistbymerge"))
        return numberedFrom(0, eachLetter(digitsAndCapitals + "abdefghnqrt"));
    return {};
}

bool isStoredTransposed(const QString &sourceName)
{
    return sourceName.startsWith(u"emnist", Qt::CaseInsensitive);
}

} // namespace riffle

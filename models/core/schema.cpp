#include "core/schema.h"

#include "core/error.h"
#include "core/wording.h"

#include <QHash>
#include <QSet>

#include <array>
#include <functional>
#include <numeric>

namespace riffle {

namespace {
constexpr std::array typeNames{"integer",  "real",     "boolean", "date",
                               "datetime", "category", "text",    "tensor"};
}

QString typeName(Type type)
{
    return QLatin1String(typeNames.at(std::size_t(type)));
}

std::optional<Type> typeNamed(const QString &name)
{
    for (std::size_t i = 0; i < typeNames.size(); ++i) {
        if (name.compare(QLatin1String(typeNames[i]), Qt::CaseInsensitive) == 0)
            return Type(i);
    }
    return std::nullopt;
}

std::size_t elementSize(Element element)
{
    return withElement(element, [](auto zero) { return sizeof zero; });
}

std::size_t Field::elementsPerCell() const
{
    return std::accumulate(shape.begin(), shape.end(), std::size_t(1), std::multiplies());
}

QStringList Schema::names() const
{
    QStringList all;
    for (const Field &field : fields)
        all << field.name;
    return all;
}

std::optional<std::size_t> Schema::find(const QString &name) const
{
    const auto found = std::find_if(fields.begin(), fields.end(),
                                    [&](const Field &field) { return field.name == name; });
    if (found == fields.end())
        return std::nullopt;
    return std::size_t(found - fields.begin());
}

std::size_t Schema::indexOf(const QString &name) const
{
    if (const auto column = find(name))
        return *column;
    constexpr qsizetype mostListed = 20;
    QStringList listed = names().mid(0, mostListed);
    if (size() > mostListed)
        listed << QStringLiteral("…");
    throw Error::wrongCall(tr("There is no column “%1”.").arg(name),
                           tr("The columns are: %1.").arg(listed.join(u", ")));
}

QStringList uniqueNames(QStringList names, Qt::CaseSensitivity sensitivity)
{
    const auto key = [&](const QString &name) {
        return sensitivity == Qt::CaseSensitive ? name : name.toCaseFolded();
    };
    QSet<QString> given;
    for (const QString &name : names)
        given.insert(key(name));

    QSet<QString> used;
    QHash<QString, int> repeats;
    for (qsizetype i = 0; i < names.size(); ++i) {
        QString &name = names[i];
        if (name.isEmpty() || used.contains(key(name))) {
            const QString stem = name.isEmpty() ? QStringLiteral("column%1").arg(i + 1) : name;
            int &repeat = repeats[key(stem)];
            name = stem;
            while (given.contains(key(name)) || used.contains(key(name)))
                name = stem + u'_' + QString::number(++repeat + 1);
        }
        used.insert(key(name));
    }
    return names;
}

} // namespace riffle

#include "checks/finding.h"

#include "core/wording.h"

#include <QJsonArray>

namespace riffle {

namespace {

struct KindWords
{
    const char *name;
    const char *title;
};

constexpr std::array<KindWords, 13> kindWords{{{"label-leak", "The label leaks"},
                                               {"split-overlap", "Test rows are in training"},
                                               {"unseen-values", "Values only in test"},
                                               {"ordered", "Rows are in order"},
                                               {"missing-stand-in", "Stand-in for missing"},
                                               {"text-in-numbers", "Text among numbers"},
                                               {"shift", "Test differs from training"},
                                               {"duplicates", "Duplicate rows"},
                                               {"conflicting-labels", "Conflicting labels"},
                                               {"rare-class", "Rare classes"},
                                               {"id-like", "Identifiers"},
                                               {"mostly-missing", "Mostly missing"},
                                               {"constant", "Constant columns"}}};

} // namespace

QString Finding::kindName() const
{
    return QLatin1String(kindWords[std::size_t(kind)].name);
}

QString Finding::title() const
{
    return tr(kindWords[std::size_t(kind)].title);
}

QString Finding::remediesInWords() const
{
    QStringList labels;
    for (const Remedy &remedy : remedies)
        labels << remedy.label;
    if (labels.isEmpty())
        return {};
    return (labels.size() == 1 ? tr("Remedy: %1.") : tr("Remedies: %1.")).arg(labels.join(u"; "));
}

QJsonObject Finding::toJson() const
{
    QJsonArray steps;
    for (const Remedy &remedy : remedies)
        steps.append(QJsonObject{{"kind", remedy.step.kind}, {"settings", remedy.step.settings}});
    QJsonObject json{{"kind", kindName()},
                     {"columns", QJsonArray::fromStringList(columns)},
                     {"message", message},
                     {"steps", steps}};
    if (count)
        json["count"] = qint64(*count);
    return json;
}

Finding::Remedy dropRemedy(const QStringList &columns)
{
    return {tr("Drop %1").arg(listedNames(columns, 2)),
            {"drop", {{"columns", QJsonArray::fromStringList(columns)}}}};
}

} // namespace riffle

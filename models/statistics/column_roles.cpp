#include "statistics/column_roles.h"

#include <QRegularExpression>

namespace riffle {

QStringList evidentLabels(const Schema &schema)
{
    if (schema.label)
        return {schema[*schema.label].name};
    for (const char *name :
         {"label", "target", "class", "y", "labels", "outcome", "survived", "digit"}) {
        for (std::size_t column = schema.size(); column-- > 0;) {
            if (schema[column].name.compare(QLatin1String(name), Qt::CaseInsensitive) == 0
                && schema[column].type != Type::Tensor)
                return {schema[column].name};
        }
    }
    QStringList numbered;
    while (const auto next = schema.find(QStringLiteral("label%1").arg(numbered.size() + 1)))
        numbered << schema[*next].name;
    return numbered;
}

bool isNamedLikeId(const QString &name)
{
    static const QRegularExpression id(
        R"((?i:^(.*[_ .-])?(id|uuid|guid)$|^(index|idx|instant|row_?(id|no|num|number)?|unnamed: 0)$))"
        R"(|[a-z](Id|ID)$)");
    return id.match(name).hasMatch();
}

} // namespace riffle

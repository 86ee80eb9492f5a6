#include "recipe/variation.h"

#include <QFileInfo>

namespace riffle {

QList<Step> unfitted(QList<Step> steps, qsizetype first)
{
    for (qsizetype i = first; i < steps.size(); ++i)
        steps[i].fitted = {};
    return steps;
}

Output overridden(Output saved, const Output &given)
{
    if (!given.path.isEmpty()) {
        if (QFileInfo(given.path).suffix() != QFileInfo(saved.path).suffix()) {
            saved.format.clear();
            saved.options.codec.clear();
            saved.options.samoa = false;
        }
        saved.path = given.path;
    }
    if (!given.format.isEmpty())
        saved.format = given.format;
    if (given.options.delimiter)
        saved.options.delimiter = given.options.delimiter;
    if (given.options.header)
        saved.options.header = given.options.header;
    if (given.shards.isSet())
        saved.shards = given.shards;
    if (!given.options.codec.isEmpty())
        saved.options.codec = given.options.codec;
    if (!given.options.label.isEmpty())
        saved.options.label = given.options.label;
    saved.options.samoa |= given.options.samoa;
    saved.options.overwrite = given.options.overwrite;
    return saved;
}

} // namespace riffle

#pragma once

#include "core/source.h"
#include "formats/arrays/array.h"

namespace riffle {

/// The value of ReadOptions::labelFile that leaves an array without its labels.
inline const QString noLabels = QStringLiteral("none");

/// Arrays that lie side by side and make one table.
struct ArrayTable
{
    QString name;
    QString format;
    std::vector<Array> arrays{};
    /// The columns' names in the order wanted, where it is not that of the arrays.
    QStringList order{};
    QString label{};
    QString weight{};
    QList<Note> notes{};
    QJsonObject detectedOptions{};

    /// Adds an array with the label of each row. Unless it has names, it is called "label".
    void addLabels(Array labels);
};

/// Arrays of different lengths are an error.
std::shared_ptr<Source> sourceOf(ArrayTable table);

} // namespace riffle

#pragma once

#include <QHash>
#include <QStringList>

namespace riffle {

/// What the labels of a well-known dataset stand for. It is told by its name, or by its first
/// labels where its files are named like MNIST's. Empty for any other.
QHash<QString, QString> knownClassNames(const QString &sourceName, const QStringList &firstLabels);

/// EMNIST stores its images column by column.
bool isStoredTransposed(const QString &sourceName);

} // namespace riffle

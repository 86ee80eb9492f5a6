#pragma once

#include <QStringList>

namespace riffle {

/// Whether it has a wildcard.
bool isPattern(const QString &name);

/// Sorted so that "part2" comes before "part10", whatever the locale.
QStringList inNaturalOrder(const QStringList &names);

/// The name itself or else the names that end in those path parts, compression endings aside.
QStringList namesEndingIn(const QStringList &names, const QString &wanted);

/// The names that a pattern matches, or that lie in a folder of that name.
QStringList namesCoveredBy(const QStringList &names, const QString &patternOrFolder);

} // namespace riffle

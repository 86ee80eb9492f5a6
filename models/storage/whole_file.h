#pragma once

#include <QByteArray>
#include <QString>

namespace riffle {

/// For a file that is small enough to hold.
QByteArray readWhole(const QString &path);
/// Replaces any file of that name, whole or not at all.
void writeWhole(const QString &path, const QByteArray &content);

} // namespace riffle

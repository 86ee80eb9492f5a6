#pragma once

#include <QByteArrayList>

namespace riffle::fuzz {

/// A zip without compression, of names and contents in turn.
QByteArray storedZip(const QByteArrayList &namesAndContents);

} // namespace riffle::fuzz

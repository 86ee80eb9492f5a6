#pragma once

#include "library/library.h"

namespace riffle {

/// What is stored or built in and matches the text. Nothing touches the network.
QList<CatalogueEntry> searchOffline(const Library &library, const QString &text);

/// `entries`, and those of `more` that are not among them, as far as they match the text.
QList<CatalogueEntry> combined(QList<CatalogueEntry> entries, const QList<CatalogueEntry> &more,
                               const QString &text);

/// The one dataset that a user means by an id, a name or an address. UCI is asked only when
/// nothing stored or built in is called exactly so.
CatalogueEntry entryCalled(const Library &library, const QString &text, const Patience &patience,
                           Job &job);

} // namespace riffle

#pragma once

#include "library/catalogue.h"
#include "library/download/retries.h"

namespace riffle {

/// Asks UCI for the name and id of each dataset that matches. Only the built-in ones come with
/// more: describeOnline() gives the rest.
QList<CatalogueEntry> searchOnline(const QString &text, const Patience &patience, Job &job);

/// Asks UCI for a dataset's record. The entry has no files when UCI only links to the data.
CatalogueEntry describeOnline(int uciId, const Patience &patience, Job &job);

/// Where to get a file of the catalogue. RIFFLE_UCI_URL, when set, takes the place of the first
/// mirror's host, and the other mirrors are dropped.
QList<QUrl> mirrorsOf(const RemoteFile &file);

} // namespace riffle

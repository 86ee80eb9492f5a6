#pragma once

#include "library/stored_dataset.h"

namespace riffle {

/// One line of a dataset's description, as plain text.
struct Fact
{
    QString name;
    QString value;
};

/// All that is known of a dataset beside its name, abstract, page and variables.
QList<Fact> factsAbout(const CatalogueEntry &entry, const std::optional<StoredDataset> &stored);

} // namespace riffle

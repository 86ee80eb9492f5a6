#pragma once

#include "formats/open_source.h"

#include <optional>

namespace riffle {

/// What the catalogue says about a table in the library.
struct KnownTable
{
    QString title; ///< "Bike Sharing: hour"
    /// The spec that was asked about, with the catalogue's member, dialect, column names and label
    /// wherever it left them open.
    SourceSpec spec;
    /// Columns that give spec.options.label away, and so are no features to train on.
    QStringList leaks{};
    /// The publisher's test rows, ready to open, when they are in a file of their own.
    std::optional<SourceSpec> test{};
    QString citation{};
};

/// Nothing unless the spec names one file of a library, and one table in it. For any other file
/// this costs one look at the disk.
std::optional<KnownTable> knownTable(const SourceSpec &spec);

/// The known table's spec, or else the spec as it is.
SourceSpec withCatalogueOptions(const SourceSpec &spec);

} // namespace riffle

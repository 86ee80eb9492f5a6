#pragma once

#include "library/catalogue.h"

namespace riffle {

/// "Fisher, R. A. (1936). Iris [Dataset]. UCI Machine Learning Repository. https://doi.org/…"
QString citationText(const CatalogueEntry &entry);
/// The same as a BibTeX record, with TeX's special characters escaped.
QString citationBibTeX(const CatalogueEntry &entry);

} // namespace riffle

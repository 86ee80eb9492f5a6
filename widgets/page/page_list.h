#pragma once

#include "widgets/page/page.h"

namespace riffle {

struct PageKind
{
    QString title;
    QString icon;
    bool needsSource;
    bool (*appliesTo)(const Dataset &);
    bool (*comesFirst)(const Dataset &);
    Page *(*make)(Dataset &, Workspace &);
};

/// The pages of a tab, in their order. The first is the table.
std::vector<PageKind> pageKinds();

} // namespace riffle

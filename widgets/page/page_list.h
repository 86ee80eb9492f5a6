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

/// A panel at the left of the window, with an entry in the View menu.
struct PanelKind
{
    QString name; ///< Under which its place is remembered.
    QString title;
    QWidget *(*make)(Workspace &);
};

/// The start page's "Browse datasets" shows the one named "library" and gives it the focus.
std::vector<PanelKind> panelKinds();

} // namespace riffle

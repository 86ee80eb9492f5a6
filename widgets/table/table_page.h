#pragma once

#include "widgets/page/page.h"

namespace riffle {

class Banner;
class ChunkBar;
class FindBar;
class RowDetails;
class TableView;

/// The rows of a dataset. Its actions() are the Edit menu's while it is shown.
class TablePage : public Page
{
    Q_OBJECT

public:
    TablePage(Dataset &dataset, Workspace &workspace);

    static constexpr bool needsSource = false;
    static bool appliesTo(const Dataset &dataset) { return !dataset.needsMember(); }

    void goToRow(std::uint64_t row);

private:
    void addActions(QLayout &buttons);
    void copy(bool withNames);
    void showColumnMenu(QPoint point);
    void updateDetails();

    Banner *m_banner;
    TableView *m_view;
    RowDetails *m_details;
    FindBar *m_find;
    ChunkBar *m_chunks;
    Background m_copying;
};

} // namespace riffle

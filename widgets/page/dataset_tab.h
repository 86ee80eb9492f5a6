#pragma once

#include "widgets/page/page_list.h"

class QStackedWidget;
class QTabBar;

namespace riffle {

/// Everything in one dataset's tab: its pages, how it is read, and its notes.
class DatasetTab : public QWidget
{
    Q_OBJECT

public:
    DatasetTab(Dataset &dataset, Workspace &workspace, QWidget *parent = nullptr);

    Dataset &dataset() const { return m_dataset; }
    /// Null while no page applies.
    Page *currentPage() const;

signals:

    void stepRequested(const riffle::Step &step);
    void editStepRequested();

private:
    void updatePages();
    void showPage(int index);
    /// Counts only the pages that apply.
    void showVisiblePage(int place);
    void showRow(quint64 row);

    Dataset &m_dataset;
    Workspace &m_workspace;
    const std::vector<PageKind> m_kinds = pageKinds();
    std::vector<Page *> m_pages; ///< Null until shown.
    QTabBar *m_bar;
    QStackedWidget *m_stack;
    QWidget *m_importBar;
    bool m_hasOpened = false;
};

} // namespace riffle

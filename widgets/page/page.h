#pragma once

#include "workspace/workspace.h"

#include <QWidget>

namespace riffle {

/// One view of a dataset, inside its tab. It is made when it is first shown, so it starts by
/// showing the dataset as it then is, and follows its signals from there. Both outlive it.
///
/// The tab shows the dataset's notes, errors and progress around the page.
class Page : public QWidget
{
    Q_OBJECT

public:
    Page(Dataset &dataset, Workspace &workspace)
        : m_dataset(dataset)
        , m_workspace(workspace)
    {
    }

    /// Whether the page is hidden while no table could be opened.
    static constexpr bool needsSource = true;
    /// Hides a page that does not suit every table. It is asked whenever the columns change.
    static bool appliesTo(const Dataset &) { return true; }
    /// Whether a tab starts on this page instead of the table.
    static bool comesFirst(const Dataset &) { return false; }

signals:
    /// Turns to the Table page at that row, from 0.
    void rowRequested(quint64 row);

    /// Adds a step to the dataset's recipe.
    void stepRequested(const riffle::Step &step);

protected:
    Dataset &dataset() const { return m_dataset; }
    Workspace &workspace() const { return m_workspace; }

private:
    Dataset &m_dataset;
    Workspace &m_workspace;
};

} // namespace riffle

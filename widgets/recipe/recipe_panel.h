#pragma once

#include "workspace/workspace.h"

#include <QPointer>
#include <QWidget>

class QLabel;
class QListView;
class QVBoxLayout;

namespace riffle {

/// The current dataset's steps, and the buttons that export their result.
class RecipePanel : public QWidget
{
    Q_OBJECT

public:
    explicit RecipePanel(Workspace &workspace, QWidget *parent = nullptr);

    /// Adds the step, after its form if it leaves anything open.
    void propose(const Step &step);
    /// Opens the form of the selected step, if it has one.
    void editSelected();
    /// Puts a button for the action at the foot of the panel.
    void addExport(QAction *action, bool primary);

    QAction *undoAction() const { return m_undo; }
    QAction *redoAction() const { return m_redo; }

private:
    RecipeModel *recipe() const { return m_dataset ? &m_dataset->recipe() : nullptr; }
    QLayout *toolRow();
    void showDataset(Dataset *dataset);
    void refresh();
    void askForSettings(int row, const Step &step, bool isNew);

    QPointer<Dataset> m_dataset;
    QListView *m_list;
    QLabel *m_hint;

    QVBoxLayout *m_exports;
    QAction *m_edit = nullptr;
    QAction *m_up = nullptr;
    QAction *m_down = nullptr;
    QAction *m_remove = nullptr;
    QAction *m_undo = nullptr;
    QAction *m_redo = nullptr;
    QMetaObject::Connection m_following;
};

} // namespace riffle

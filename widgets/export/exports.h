#pragma once

#include "recipe/runner.h"
#include "widgets/export/export_dialog.h"
#include "workspace/workspace.h"

namespace riffle {

class Banner;
class JobStrip;
struct TrainingReport;

/// Takes each kind of export of the current dataset from its dialog, through its job, to the
/// banner that says how it ended.
class Exports : public QObject
{
    Q_OBJECT

public:
    Exports(Workspace &workspace, JobStrip &strip, QWidget *window);

    void shuffle() { askAndWrite(ExportDialog::Order::Shuffled); }
    void exportTable() { askAndWrite(ExportDialog::Order::Kept); }
    void exportForTraining();
    /// With no question asked: /train and /test, scaled from 0 to 1, in the order of the files.
    void exportToHdf5();

private:
    void askAndWrite(ExportDialog::Order order);
    QueuedJob *start(Dataset &dataset, const QString &title, Work work);
    void announce(const RunReport &report);
    Banner *announce(const TrainingReport &report);
    void showReport(const RunReport &report);
    Banner *announceWritten(const QString &text, const QList<Note> &notes, const QString &path);
    void saveRecipeOf(const RunReport &report);

    Workspace &m_workspace;
    JobStrip &m_strip;
    QWidget *m_window;
};

} // namespace riffle

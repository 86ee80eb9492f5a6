#pragma once

#include "commands/job_commands.h"
#include "workspace/recipe/training_planner.h"

#include <QDialog>

class QLabel;
class QVBoxLayout;

namespace riffle {

class Destination;

class ProgressRow;
class TrainingForm;

/// Shows what an export for training will do, with everything chosen already, and lets each choice
/// be changed. It deletes itself when closed.
class TrainingDialog : public QDialog
{
    Q_OBJECT

public:
    TrainingDialog(Dataset &dataset, QWidget *parent);

    /// Once Export is enabled: what is shown, with the output that was chosen, and its table.
    TrainingPlan plan() const;
    std::shared_ptr<const TrainingTable> table() const { return m_planner.table(); }

private:
    QString command() const;
    QLayout *summaryColumn();
    void readTable();
    void showPlan();
    void addStop(const Error &stop);

    Dataset &m_dataset;
    TrainingPlanner m_planner;
    TrainingForm *m_form;
    ProgressRow *m_progress;
    QVBoxLayout *m_stops;
    QLabel *m_summary;
    QLabel *m_size;

    Destination *m_destination;
    QPushButton *m_export;
};

} // namespace riffle

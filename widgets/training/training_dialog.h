#pragma once

#include "workspace/recipe/training_planner.h"

#include <QDialog>

class QLabel;
class QVBoxLayout;

namespace riffle {

class Destination;
class ShardChoice;
class ProgressRow;
class TrainingForm;

/// Shows what an export for training will do, with everything chosen already, and lets each choice
/// be changed. It deletes itself when closed.
class TrainingDialog : public QDialog
{
    Q_OBJECT

public:
    TrainingDialog(Dataset &dataset, QWidget *parent);

    /// Once it is accepted: writes the plan that was shown.
    std::function<TrainingReport(Job &)> writer() const;

private:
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
    ShardChoice *m_shards;
    Destination *m_destination;
    QPushButton *m_export;
};

} // namespace riffle

#pragma once

#include "widgets/page/page.h"

class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;
class QTableView;

namespace riffle {

class Banner;
class BatchStepper;
class ProgressRow;

/// The mini-batches that the whole recipe gives a training loop, one at a time.
class BatchesPage : public Page
{
    Q_OBJECT

public:
    BatchesPage(Dataset &dataset, Workspace &workspace);

    /// A pipe has no end, and so no epochs.
    static bool appliesTo(const Dataset &dataset) { return !dataset.readsPipe(); }

protected:
    void showEvent(QShowEvent *) override { startIfQuick(); }

private:
    void startOver();
    void startIfQuick();
    void next();
    void refresh();

    BatchStepper *m_stepper;
    QSpinBox *m_size;
    QComboBox *m_part;
    QComboBox *m_mixing;
    Banner *m_banner;
    QLabel *m_explanation;
    QTableView *m_view;
    QPushButton *m_previous;
    QPushButton *m_next;
    QLabel *m_place;
    ProgressRow *m_progress;
    QList<Step> m_steps; ///< Those that the batches are made with.
};

} // namespace riffle

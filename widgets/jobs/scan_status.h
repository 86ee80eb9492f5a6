#pragma once

#include "workspace/workspace.h"

#include <QStatusBar>

class QLabel;
class QPushButton;

namespace riffle {

class ProgressRow;

/// The current dataset's scan, with Pause and Cancel, and its size.
class ScanStatus : public QStatusBar
{
    Q_OBJECT

public:
    explicit ScanStatus(Workspace &workspace, QWidget *parent = nullptr);

private:
    void refresh();
    QString sizeText() const;

    Workspace &m_workspace;
    ProgressRow *m_scan;
    QPushButton *m_pause;
    QPushButton *m_again;
    QLabel *m_size;
    QTimer m_countDue;
};

} // namespace riffle

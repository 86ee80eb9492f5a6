#pragma once

#include "core/job.h"

#include <QTimer>
#include <QWidget>

#include <functional>

class QLabel;
class QProgressBar;
class QPushButton;

namespace riffle {

/// "72%   1.4 GB/s   3 s left", or as much of it as is known.
QString progressText(const Progress &progress);

/// One piece of running work: what it is, how far it has come, and buttons. It polls while shown.
class ProgressRow : public QWidget
{
    Q_OBJECT

public:
    ProgressRow(QString title, std::function<Progress()> progress, QWidget *parent = nullptr);

    QPushButton *addButton(const QString &text);

protected:
    void showEvent(QShowEvent *) override;
    void hideEvent(QHideEvent *) override;

private:
    void refresh();

    QString m_title;
    std::function<Progress()> m_progress;
    QLabel *m_stage;
    QProgressBar *m_bar;
    QLabel *m_figures;
    QTimer m_poll;
};

} // namespace riffle

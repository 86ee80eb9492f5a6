#pragma once

#include "workspace/workspace.h"

#include <QSet>
#include <QWidget>

class QVBoxLayout;

namespace riffle {

class Banner;

/// A dataset's error and notes as banners, with their fixes as buttons.
class Notices : public QWidget
{
    Q_OBJECT

public:
    Notices(Dataset &dataset, Workspace &workspace, QWidget *parent = nullptr);

signals:
    void editStepRequested();

private:
    void refresh();
    Banner *addBanner();
    void addError();
    void addPreviewMark();
    void addNotes();

    Dataset &m_dataset;
    Workspace &m_workspace;
    QVBoxLayout *m_layout;
    QSet<QString> m_dismissed;
    qsizetype m_firstShown = 0;
};

} // namespace riffle

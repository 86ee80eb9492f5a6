#pragma once

#include "workspace/workspace.h"

#include <QWidget>

class QVBoxLayout;

namespace riffle {

/// What the window shows while no dataset is open.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    explicit StartPage(QWidget *parent = nullptr);

    void listRecent();

signals:
    void openRequested();
    void browseRequested();
    void sampleRequested();
    void recentChosen(const riffle::SourceSpec &table);

private:
    QVBoxLayout *m_recent;
};

} // namespace riffle

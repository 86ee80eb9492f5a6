#pragma once

#include "widgets/library/dataset_list.h"

class QPushButton;
class QTextBrowser;

namespace riffle {

/// Describes one dataset, and offers what can be done with it.
class DatasetCard : public QWidget
{
    Q_OBJECT

public:
    explicit DatasetCard(QWidget *parent = nullptr);

    void describe(const ListedDataset &dataset, bool downloading);

signals:
    void openRequested();
    void removalRequested();
    void lookUpRequested();

protected:
    void changeEvent(QEvent *event) override;

private:
    QString description() const;

    ListedDataset m_dataset;
    QTextBrowser *m_text;
    QPushButton *m_open;
    QAction *m_lookUp;
    QAction *m_copyCommand;
    QAction *m_showFiles;
    QAction *m_remove;
};

} // namespace riffle

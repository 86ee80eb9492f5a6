#pragma once

#include "widgets/table/table_view.h"

class QLabel;
class QLineEdit;
class QToolButton;

namespace riffle {

/// Finds text anywhere in the table, in the background. It starts hidden.
class FindBar : public QWidget
{
    Q_OBJECT

public:
    FindBar(const Dataset &dataset, TableView &view, QWidget *parent = nullptr);

    void activate();
    void findNext() { search(false); }
    void findPrevious() { search(true); }

signals:
    void found(riffle::CellPlace cell);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void search(bool backwards);
    void showProgress();
    void finish(const QString &outcome);
    void dismiss();

    const Dataset &m_dataset;
    TableView &m_view;
    QLineEdit *m_text;
    QLabel *m_status;
    QToolButton *m_stop;
    Background m_search;
    QTimer m_progress;
    std::optional<CellPlace> m_match;
};

} // namespace riffle

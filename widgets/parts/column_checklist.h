#pragma once

#include <QListWidget>

namespace riffle {

/// Column names with a box each. Space ticks all that are selected, and so does a click on the box
/// of one of them.
class ColumnChecklist : public QListWidget
{
    Q_OBJECT

public:
    explicit ColumnChecklist(QWidget *parent = nullptr);

    /// Keeps its place when the names are those that it has.
    void setColumns(const QStringList &names, const QStringList &checked);
    QStringList columns(Qt::CheckState state = Qt::Checked) const;

signals:
    void edited();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    /// Until the user has ticked something.
    void showFirstTicked();
    void spreadToSelection(const QListWidgetItem *changed);

    QStringList m_names;
    bool m_changing = false;
    bool m_edited = false;
};

} // namespace riffle

#pragma once

#include "workspace/dataset.h"

#include <QWidget>

class QCheckBox;
class QGridLayout;
class QLabel;
class QToolButton;

namespace riffle {

/// Says in one line how a file is read, and unfolds to change it. Each change takes effect at once.
class ImportBar : public QWidget
{
    Q_OBJECT

public:
    explicit ImportBar(Dataset &dataset, QWidget *parent = nullptr);

private:
    struct Choice;

    void addControl(const QString &label, QWidget *control);
    void addChoice(const Choice &choice);
    void addSkip();
    void addMissingMarks();
    /// An undefined value leaves the option to be detected.
    void setOption(const QString &key, const QJsonValue &value);
    void refresh();
    static std::vector<Choice> choices();

    Dataset &m_dataset;
    QLabel *m_line;
    QCheckBox *m_sourceColumn;
    QCheckBox *m_follow;
    QToolButton *m_unfold;
    QWidget *m_panel;
    QGridLayout *m_grid;
    QJsonObject m_detected;
    /// Each shows one option as it now is.
    std::vector<std::function<void(const QJsonObject &chosen)>> m_refreshers;
};

} // namespace riffle

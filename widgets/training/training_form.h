#pragma once

#include "recipe/training/training.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace riffle {

class ColumnChecklist;
class ShardChoice;

/// The choices of an export for training. What the plan guesses is filled in as it arrives.
class TrainingForm : public QWidget
{
    Q_OBJECT

public:
    TrainingForm(TrainingOptions options, std::optional<SourceSpec> testFile, const Recipe &recipe,
                 QWidget *parent = nullptr);

    const TrainingOptions &options() const { return m_options; }
    std::optional<SourceSpec> testFile() const;
    std::uint64_t seed() const;
    ShardSize shards() const;
    /// Chooses the format that writes files with that ending, if there is one.
    void chooseEnding(const QString &ending);
    /// Takes away the choices about the split that these steps have made already.
    void leaveSplitTo(const QList<Step> &steps);
    void showPlan(const Schema &columns, const TrainingPlan &plan);

signals:
    void optionsChanged();
    /// The test file or the seed.
    void tableChanged();

private:
    QComboBox *addChoice(const QString &label, const QList<std::pair<QString, QString>> &choices,
                         const QString &chosen, std::function<void(const QString &)> set);
    QCheckBox *addFlag(const QString &label, bool &flag);
    void addTestRows();
    void chooseTestRows(int index);
    void takeFeatures();
    void showWhatApplies();

    TrainingOptions m_options;
    SourceSpec m_table;
    std::optional<SourceSpec> m_testFile;
    QFormLayout *m_form;
    ColumnChecklist *m_labels;
    ColumnChecklist *m_features;
    QStringList m_shownFeatures;
    QComboBox *m_testRows;
    QComboBox *m_weight;
    QSpinBox *m_testShare;
    QSpinBox *m_validationShare;
    QLineEdit *m_seed;
    ShardChoice *m_shards;
    QComboBox *m_preset = nullptr;
    QCheckBox *m_keepShape = nullptr;
    QCheckBox *m_eachElement = nullptr;
    QCheckBox *m_compress = nullptr;
    QLayout *m_shares = nullptr;
    bool m_hasTensor = false;
};

} // namespace riffle

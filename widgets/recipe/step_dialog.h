#pragma once

#include "steps/step.h"
#include "widgets/recipe/setting_editor.h"

#include <QDialog>

class QFormLayout;

namespace riffle {

class Banner;

/// The form of any step, built from its kind's description. It deletes itself when closed.
class StepDialog : public QDialog
{
    Q_OBJECT

public:
    StepDialog(const Step &step, const Schema &columns, QWidget *parent);

    Step step() const;
    /// Stays open, and says why, when the settings are not complete.
    void accept() override;

private:
    SettingEditor otherKeysEditor(const Step &join);
    bool applies(const Setting &setting) const;
    void showWhatApplies();

    const StepKind &m_kind;
    bool m_enabled;
    QFormLayout *m_form;
    Banner *m_problem;
    QHash<QString, SettingEditor> m_editors;
};

} // namespace riffle

#include "widgets/recipe/step_dialog.h"

#include "widgets/parts/banner.h"
#include "widgets/parts/column_checklist.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/recipe/other_keys.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace riffle {

StepDialog::StepDialog(const Step &step, const Schema &columns, QWidget *parent)
    : QDialog(parent)
    , m_kind(stepKind(step.kind))
    , m_enabled(step.enabled)
    , m_form(new QFormLayout)
    , m_problem(new Banner(this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(m_kind.title);
    setMinimumWidth(480);
    QLabel *help = captionLabel(m_kind.help);
    help->setWordWrap(true);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addWidget(help);
    layout->addLayout(m_form);
    layout->addWidget(m_problem);
    layout->addStretch();

    for (const Setting &setting : m_kind.settings) {
        const QJsonValue given = step.settings[setting.name];
        const SettingEditor editor =
            setting.name == u"otherOn"
                ? otherKeysEditor(step)
                : editorFor(setting, given.isUndefined() ? setting.preset : given, columns);
        if (!setting.hint.isEmpty())
            editor.widget->setToolTip(setting.hint);
        addField(*m_form, setting.label, editor.widget);
        m_editors[setting.name] = editor;
        if (const auto *box = qobject_cast<QComboBox *>(editor.widget))
            connect(box, &QComboBox::currentIndexChanged, this, &StepDialog::showWhatApplies);
    }
    layout->addLayout(dialogButtons(*this, primaryButton(tr("OK"))));
    showWhatApplies();
}

Step StepDialog::step() const
{
    Step step{.kind = m_kind.name, .enabled = m_enabled};
    for (const Setting &setting : m_kind.settings) {
        if (applies(setting))
            step.settings.insert(setting.name, m_editors[setting.name].value());
    }
    return step;
}

void StepDialog::accept()
{
    try {
        [[maybe_unused]] const Settings checked(m_kind.settings, step().settings);
        QDialog::accept();
    } catch (const Error &error) {
        m_problem->showError(error);
    }
}

SettingEditor StepDialog::otherKeysEditor(const Step &join)
{
    auto *others = new OtherKeys(join.settings[u"on"].toVariant().toStringList(),
                                 join.settings[u"otherOn"].toVariant().toStringList());
    const SettingEditor file = m_editors["file"];
    const auto takeFile = [others, file] { others->setFile(file.value().toObject()); };
    for (const QLineEdit *field : file.widget->findChildren<QLineEdit *>())
        connect(field, &QLineEdit::textChanged, others, takeFile);
    const auto *keys = static_cast<ColumnChecklist *>(m_editors["on"].widget);
    const auto takeKeys = [others, keys] { others->setKeys(keys->columns()); };
    connect(keys, &ColumnChecklist::edited, others, takeKeys);
    takeFile();
    takeKeys();
    return {others, [others] { return others->value(); }};
}

bool StepDialog::applies(const Setting &setting) const
{
    return setting.when.isEmpty()
           || setting.is.contains(m_editors[setting.when].value().toString());
}

void StepDialog::showWhatApplies()
{
    for (const Setting &setting : m_kind.settings)
        m_form->setRowVisible(m_editors[setting.name].widget, applies(setting));
}

} // namespace riffle

#include "widgets/import/column_dialog.h"

#include "widgets/import/marks_edit.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"

#include <QComboBox>
#include <QFormLayout>

namespace riffle {

namespace {

/// The name that the column has when no option renames it.
QString nameInFile(const ReadOptions &options, const QString &column)
{
    for (const auto &[original, chosen] : options.columns.asKeyValueRange()) {
        if (chosen.name == column)
            return original;
    }
    return column;
}

QComboBox *typeBox(std::optional<Type> chosen)
{
    auto *box = new QComboBox;
    box->addItem(ColumnDialog::tr("auto"));
    for (const Type type : {Type::Integer, Type::Real, Type::Boolean, Type::Date, Type::DateTime,
                            Type::Category, Type::Text})
        box->addItem(typeName(type));
    if (chosen)
        box->setCurrentText(typeName(*chosen));
    return box;
}

} // namespace

ColumnDialog::ColumnDialog(Dataset &dataset, const QString &column, QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Column %1").arg(column));
    setMinimumWidth(380);
    const QString original = nameInFile(dataset.spec().options, column);
    const ColumnOptions chosen = dataset.spec().options.columns.value(original);

    auto *name = new QLineEdit(column);
    QComboBox *type = typeBox(chosen.type);
    auto *marks = new MarksEdit;
    marks->setMarks(chosen.missing);
    QPushButton *ok = primaryButton(tr("OK"));
    auto *form = new QFormLayout(this);
    addField(*form, tr("&Name"), name);
    addField(*form, tr("&Type"), type);
    addField(*form, tr("&Missing marks"), marks);
    form->addRow(dialogButtons(*this, ok));

    const QStringList taken = dataset.input().schema()->names();
    connect(name, &QLineEdit::textChanged, this, [=](const QString &text) {
        ok->setEnabled(!text.isEmpty() && (text == column || !taken.contains(text)));
    });

    connect(this, &QDialog::accepted, &dataset, [=, &dataset] {
        ReadOptions options = dataset.spec().options;
        options.columns[original] = {.name = name->text() == original ? QString() : name->text(),
                                     .type = typeNamed(type->currentText()),
                                     .missing = marks->marks()};
        if (options.columns[original] == ColumnOptions())
            options.columns.remove(original);
        if (dataset.label() == column)
            dataset.setLabel(name->text());
        dataset.reopen(options);
    });
}

} // namespace riffle

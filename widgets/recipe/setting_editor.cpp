#include "widgets/recipe/setting_editor.h"

#include "core/wording.h"
#include "recipe/recipe.h"
#include "widgets/parts/column_checklist.h"
#include "widgets/parts/file_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QJsonArray>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>

namespace riffle {

namespace {

/// The columns that suit the setting, and those that it names already.
QStringList offeredColumns(const Setting &setting, const Schema &columns, const QStringList &named)
{
    QStringList names;
    for (const Field &field : columns.fields) {
        if (setting.types.isEmpty() || setting.types.contains(field.type))
            names << field.name;
    }
    names << named;
    names.removeDuplicates();
    names.removeAll(QString());
    return names;
}

QJsonValue listUnlessEmpty(const QStringList &texts)
{
    return texts.isEmpty() ? QJsonValue(QJsonValue::Undefined) : QJsonArray::fromStringList(texts);
}

SettingEditor columnEditor(const Setting &setting, const QString &name, const Schema &columns)
{
    auto *box = new QComboBox;
    if (setting.preset.isString())
        box->addItem({});
    box->addItems(offeredColumns(setting, columns, {name}));
    box->setCurrentText(name);
    return {box, [box] { return box->currentText(); }};
}

SettingEditor columnsEditor(const Setting &setting, const QStringList &names, const Schema &columns)
{
    auto *list = new ColumnChecklist;
    list->setColumns(offeredColumns(setting, columns, names), names);
    return {list, [list] { return listUnlessEmpty(list->columns()); }};
}

SettingEditor choiceEditor(const Setting &setting, const QString &chosen)
{
    auto *box = new QComboBox;
    for (const Setting::Choice &choice : setting.choices)
        box->addItem(choice.label, choice.name);
    box->setCurrentIndex(std::max(box->findData(chosen), 0));
    return {box, [box] { return box->currentData().toString(); }};
}

SettingEditor lineEditor(const Setting &setting, const QJsonValue &value)
{
    auto *line = new QLineEdit(value.toVariant().toString());
    line->setPlaceholderText(setting.hint);
    return {line, [line, takesText = setting.kind == Setting::Kind::Text]() -> QJsonValue {
                if (!takesText && line->text().isEmpty())
                    return QJsonValue::Undefined;
                // What is no number stays text, for the step to refuse in its own words.
                bool isNumber = false;
                const double number = line->text().toDouble(&isNumber);
                return isNumber && !takesText ? QJsonValue(number) : line->text();
            }};
}

SettingEditor linesEditor(const QStringList &texts)
{
    auto *lines = new QPlainTextEdit(texts.join(u'\n'));
    lines->setPlaceholderText(tr("One on each line"));
    lines->setTabChangesFocus(true);
    lines->setMaximumHeight(90);
    return {lines, [lines] {
                return listUnlessEmpty(lines->toPlainText().split(u'\n', Qt::SkipEmptyParts));
            }};
}

SettingEditor pairsEditor(const QJsonObject &pairs)
{
    auto *table = new QTableWidget(int(pairs.size()) + 1, 2);
    table->setHorizontalHeaderLabels({tr("From"), tr("To")});
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->verticalHeader()->hide();
    table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    int row = 0;
    for (auto pair = pairs.begin(); pair != pairs.end(); ++pair, ++row) {
        table->setItem(row, 0, new QTableWidgetItem(pair.key()));
        table->setItem(row, 1, new QTableWidgetItem(pair->toString()));
    }
    QObject::connect(table, &QTableWidget::cellChanged, table, [table](int changed) {
        table->setRowCount(std::max(table->rowCount(), changed + 2));
    });
    return {table, [table] {
                table->setCurrentIndex({}); // Takes in the cell that is being typed.
                const auto text = [table](int row, int column) {
                    return table->model()->index(row, column).data().toString();
                };
                QJsonObject typed;
                for (int row = 0; row < table->rowCount(); ++row) {
                    if (!text(row, 0).isEmpty())
                        typed[text(row, 0)] = text(row, 1);
                }
                return typed.isEmpty() ? QJsonValue(QJsonValue::Undefined) : typed;
            }};
}

SettingEditor fileEditor(const QJsonObject &file)
{
    const SourceSpec before = specOfSetting(file);
    auto *widget = new QWidget;
    auto *path = new QLineEdit(before.paths.value(0));
    auto *member = new QLineEdit(before.options.member);
    member->setPlaceholderText(tr("Member, if any"));
    member->setAccessibleName(tr("Member of the archive"));
    auto *browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    auto *layout = new QHBoxLayout(widget);
    layout->setContentsMargins({});
    layout->addWidget(path, 2);
    layout->addWidget(member, 1);
    layout->addWidget(browse);
    widget->setFocusProxy(path);
    QObject::connect(browse, &QPushButton::clicked, path,
                     [path] { path->setText(askForTables(path).value(0, path->text())); });
    return {widget, [=]() -> QJsonValue {
                if (path->text().isEmpty())
                    return QJsonValue::Undefined;
                SourceSpec spec =
                    path->text() == before.paths.value(0) ? before : SourceSpec{{path->text()}};
                spec.options.member = member->text();
                return fileSetting(spec);
            }};
}

} // namespace

SettingEditor editorFor(const Setting &setting, const QJsonValue &value, const Schema &columns)
{
    switch (setting.kind) {
    case Setting::Kind::Column:
        return columnEditor(setting, value.toString(), columns);
    case Setting::Kind::Columns:
        return columnsEditor(setting, value.toVariant().toStringList(), columns);
    case Setting::Kind::Choice:
        return choiceEditor(setting, value.toString());
    case Setting::Kind::Flag: {
        auto *box = new QCheckBox;
        box->setChecked(value.toBool());
        return {box, [box] { return box->isChecked(); }};
    }
    case Setting::Kind::Texts:
        return linesEditor(value.toVariant().toStringList());
    case Setting::Kind::Pairs:
        return pairsEditor(value.toObject());
    case Setting::Kind::File:
        return fileEditor(value.toObject());
    case Setting::Kind::Count:
    case Setting::Kind::Number:
    case Setting::Kind::Text:
        break;
    }
    return lineEditor(setting, value);
}

} // namespace riffle

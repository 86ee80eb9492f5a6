#include "widgets/recipe/step_menu.h"

#include <QJsonArray>
#include <QMenu>

namespace riffle {

namespace {

void addStepAction(QMenu &menu, const StepKind &kind, const QJsonObject &settings,
                   const StepHandler &chosen)
{
    const Step step{kind.name, settings};
    menu.setToolTipsVisible(true);
    menu.addAction(isReadyToAdd(step) ? kind.title : kind.title + u'…', &menu,
                   [chosen, step] { chosen(step); })
        ->setToolTip(kind.help);
}

} // namespace

void addAllSteps(QMenu &menu, const StepHandler &chosen)
{
    QHash<QString, QMenu *> groups;
    for (const StepKind &kind : stepKinds()) {
        QMenu *&group = groups[kind.group];
        if (!group)
            group = menu.addMenu(kind.group);
        addStepAction(*group, kind, {}, chosen);
    }
}

void addStepsForColumn(QMenu &menu, const Field &column, const StepHandler &chosen)
{
    QString group;
    for (const StepKind &kind : stepKinds()) {
        const auto setting = std::ranges::find_if(kind.settings, [](const Setting &each) {
            return each.name == u"column" || each.name == u"columns";
        });
        if (setting == kind.settings.end() || !setting->when.isEmpty()
            || !(setting->types.isEmpty() || setting->types.contains(column.type)))
            continue;
        if (std::exchange(group, kind.group) != kind.group)
            menu.addSeparator();
        const QJsonValue named = setting->kind == Setting::Kind::Columns
                                     ? QJsonValue(QJsonArray{column.name})
                                     : QJsonValue(column.name);
        addStepAction(menu, kind, {{setting->name, named}}, chosen);
    }
}

bool isReadyToAdd(const Step &step)
{
    if (step.kind == u"keep") // One column is seldom all that is wanted.
        return false;
    // With more than a column given, whoever proposes the step has filled it in.
    return step.settings.size() > 1 || step.settings.size() == stepKind(step.kind).settings.size();
}

} // namespace riffle

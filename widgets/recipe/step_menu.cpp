#include "widgets/recipe/step_menu.h"

#include <QJsonArray>
#include <QMenu>

namespace riffle {

namespace {

/// As all other menu entries are.
QString inTitleCase(const QString &title)
{
    static const QStringList small{"a", "an", "as", "at", "by", "for", "from", "of", "to", "with"};
    QStringList words = title.split(u' ');
    for (QString &word : words) {
        if (!small.contains(word))
            word[0] = word[0].toUpper();
    }
    return words.join(u' ');
}

/// A submenu for each group of steps, made when it is first wanted.
class StepGroups
{
public:
    explicit StepGroups(QMenu &menu)
        : m_menu(menu)
    {
    }

    QMenu &of(const StepKind &kind)
    {
        QMenu *&group = m_groups[kind.group];
        return group ? *group : *(group = m_menu.addMenu(kind.group));
    }

private:
    QMenu &m_menu;
    QHash<QString, QMenu *> m_groups;
};

/// Nothing for a step that does not apply to the column.
std::optional<QJsonObject> settingsFor(const StepKind &kind, const Field &column)
{
    const auto setting = std::ranges::find_if(kind.settings, [](const Setting &each) {
        return each.name == u"column" || each.name == u"columns";
    });
    if (setting == kind.settings.end() || !setting->when.isEmpty()
        || !(setting->types.isEmpty() || setting->types.contains(column.type)))
        return std::nullopt;
    return QJsonObject{{setting->name, setting->kind == Setting::Kind::Columns
                                           ? QJsonValue(QJsonArray{column.name})
                                           : QJsonValue(column.name)}};
}

void addStepAction(QMenu &menu, const StepKind &kind, const QJsonObject &settings,
                   const StepHandler &chosen)
{
    const Step step{kind.name, settings};
    menu.setToolTipsVisible(true);
    menu.addAction(inTitleCase(kind.title) + (isReadyToAdd(step) ? "" : "…"), &menu,
                   [chosen, step] { chosen(step); })
        ->setToolTip(kind.help);
}

} // namespace

void addAllSteps(QMenu &menu, const StepHandler &chosen)
{
    StepGroups groups(menu);
    for (const StepKind &kind : stepKinds())
        addStepAction(groups.of(kind), kind, {}, chosen);
}

void addStepsForColumn(QMenu &menu, const Field &column, const StepHandler &chosen)
{
    const QStringList commonest{"filter", "sort", "fill", "drop"};
    menu.addSeparator();
    for (const QString &name : commonest) {
        if (const auto settings = settingsFor(stepKind(name), column))
            addStepAction(menu, stepKind(name), *settings, chosen);
    }
    menu.addSeparator();
    StepGroups groups(menu);
    for (const StepKind &kind : stepKinds()) {
        if (const auto settings = settingsFor(kind, column);
            settings && !commonest.contains(kind.name))
            addStepAction(groups.of(kind), kind, *settings, chosen);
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

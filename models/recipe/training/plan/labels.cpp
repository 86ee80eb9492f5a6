#include "core/wording.h"
#include "recipe/training/plan/draft.h"
#include "recipe/training/plan/flat_images.h"

#include <QRegularExpression>

#include <cmath>
#include <set>

namespace riffle {

namespace {

constexpr std::size_t mostClasses = 10'000;

bool isFree(const PlanDraft &draft, std::size_t column)
{
    return column != draft.weight && !draft.options.drop.contains(draft.name(column));
}

/// The last column that could be one, before a join if possible, unless a table without names
/// starts with its only category.
std::optional<std::size_t> guessLabel(const PlanDraft &draft)
{
    const TrainingSurvey &survey = draft.survey;
    const Schema &schema = survey.schema();
    const auto parts = partColumn(schema);
    std::vector<std::size_t> candidates;
    std::size_t categories = 0;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        const Type type = survey.type(column);
        const bool fits = isNumeric(type) || type == Type::Boolean || type == Type::Category
                          || survey.doubtAbout(column);
        if (fits && column != parts && isFree(draft, column) && !isFoldColumn(draft, column)
            && !draft.isPixel(column) && !survey.isRowId(column)
            && survey.totals(column).count > 0) {
            candidates.push_back(column);
            categories += type == Type::Category;
        }
    }
    std::ranges::reverse(candidates);
    if (draft.name(0) == u"column1" && categories == 1 && survey.type(0) == Type::Category)
        std::ranges::stable_partition(candidates, [](std::size_t column) { return column == 0; });
    std::ranges::stable_partition(candidates,
                                  [&](std::size_t column) { return survey.precedesJoin(column); });
    const auto varying = std::ranges::find_if(
        candidates, [&](std::size_t column) { return !survey.isConstant(column, draft.job); });
    return varying == candidates.end() ? std::nullopt : std::optional(*varying);
}

bool isWholeNumber(const ValueCount &value)
{
    const double number = toQString(value.text).toDouble();
    return number == std::floor(number);
}

/// The training rows' classes, or nothing for a quantity.
std::optional<ValueCounts> classesOf(PlanDraft &draft, std::size_t label)
{
    const TrainingSurvey &survey = draft.survey;
    const bool numeric = isNumeric(survey.type(label));
    if (numeric && !draft.options.classLabels) {
        const bool ofImages = std::ranges::any_of(draft.features, [&](std::size_t column) {
            return draft.isPixel(column) || survey.schema()[column].shape.size() > 1;
        });
        const auto few = survey.values(label, Part::Train, ofImages ? 1000 : 20, draft.job);
        const bool repeat =
            few && (ofImages || few->distinct <= std::max<std::uint64_t>(survey.rows() / 2, 2));
        return repeat && std::ranges::all_of(few->commonest, isWholeNumber) ? few : std::nullopt;
    }
    if (!draft.options.classLabels.value_or(true)) {
        if (!numeric && survey.type(label) != Type::Boolean)
            draft.stop(label, tr("The label holds no quantities."), tr("Take it as classes."));
        return std::nullopt;
    }
    auto classes = survey.values(label, Part::Train, mostClasses, draft.job);
    if (!classes) {
        draft.stop(label, tr("The label has more than %1 classes.").arg(grouped(mostClasses)),
                   tr("Choose another label."));
    }
    return classes;
}

QString withoutBlanksAndStop(const std::string &label)
{
    static const QRegularExpression ends(R"(^\s+|\s*\.?\s*$)");
    return toQString(label).remove(ends);
}

/// Validation and test labels must be training labels, or differ from one by blanks and a full
/// stop.
void matchUnseenLabels(PlanDraft &draft, std::size_t label, const ValueCounts &classes)
{
    std::set<std::string> known;
    QMultiHash<QString, QString> byBareName;
    for (const auto &[text, count] : classes.commonest) {
        known.insert(text);
        byBareName.insert(withoutBlanksAndStop(text), toQString(text));
    }
    QJsonObject replacements;
    QStringList unseen;
    for (const Part part : {Part::Validation, Part::Test}) {
        const auto values = draft.survey.values(label, part, mostClasses, draft.job);
        if (!values)
            unseen << tr("thousands");
        for (const auto &[text, count] : values.value_or(ValueCounts()).commonest) {
            if (known.contains(text))
                continue;
            const QStringList matches = byBareName.values(withoutBlanksAndStop(text));
            if (matches.size() == 1)
                replacements[toQString(text)] = matches.front();
            else
                unseen << quotedExcerpt(text);
        }
    }
    if (!unseen.isEmpty()) {
        draft.stop(label,
                   tr("Test or validation rows have labels that no training row has: %1.")
                       .arg(listedNames(unseen)),
                   tr("Add a step that replaces them or filters those rows out."));
    }
    if (!replacements.isEmpty()) {
        draft.addStep("replace", {draft.name(label)}, {{"values", replacements}},
                      tr("Replace the test labels of %1 that differ from training labels only by "
                         "blanks or a final full stop."));
    }
}

QStringList classNamesOf(const ValueCounts &classes, const Field &field)
{
    QStringList names;
    const bool whole =
        isNumeric(field.type) && std::ranges::all_of(classes.commonest, isWholeNumber);
    for (const std::string &name : inNaturalOrder(classes.commonest, field))
        names << toQString(whole && name.ends_with(".0") ? name.substr(0, name.size() - 2) : name);
    return names;
}

void planLabel(PlanDraft &draft, std::size_t label)
{
    const TrainingSurvey &survey = draft.survey;
    TrainingLabel &planned = draft.output.labels.emplace_back(TrainingLabel{draft.name(label)});
    const Type type = survey.type(label);
    if (type == Type::Tensor || isTime(type)) {
        draft.stop(label, tr("A %1 cannot be a label.").arg(typeName(type)),
                   tr("Choose another label."));
        return;
    }
    if (survey.totals(label).count == 0) {
        draft.stop(label, tr("No row has a label."), tr("Choose another label."));
        return;
    }
    draft.checkColumn(label);
    const auto classes = classesOf(draft, label);
    if (!classes) {
        draft.plan.summary << tr("The label is %1, a quantity.").arg(planned.column);
        return;
    }
    planned.classes = classNamesOf(*classes, survey.schema()[label]);
    QStringList numbered;
    for (const std::string &text : inNaturalOrder(classes->commonest, survey.schema()[label]))
        numbered << toQString(text);
    if (!isNumeric(type) || planned.classes.value(0) != u"0"
        || planned.classes.last() != QString::number(planned.classes.size() - 1)) {
        for (qsizetype number = 0; number < numbered.size(); ++number)
            numbered[number] = tr("%1 as %2").arg(numbered[number], QString::number(number));
    }
    draft.plan.summary << tr("The label is %1, with %2: %3.")
                              .arg(planned.column,
                                   counted(numbered.size(), tr("class"), tr("classes")),
                                   listedNames(numbered));
    if (partColumn(survey.schema()))
        matchUnseenLabels(draft, label, *classes);
}

} // namespace

void chooseLabels(PlanDraft &draft)
{
    const Schema &schema = draft.survey.schema();
    draft.weight =
        draft.options.weight.isEmpty() ? schema.weight : schema.indexOf(draft.options.weight);
    QStringList names = draft.options.labels;
    if (names.isEmpty()) {
        names = draft.options.knownLabels;
        names.removeIf([&](const QString &name) { return !schema.find(name); });
    }
    if (names.isEmpty()) {
        names = evidentLabels(schema);
        names.removeIf([&](const QString &name) { return !isFree(draft, schema.indexOf(name)); });
    }
    names.removeDuplicates();
    for (const QString &name : names)
        draft.labels.push_back(schema.indexOf(name));
    if (const auto images = flatImagesOf(draft.survey, names.value(0), draft.job))
        draft.pixels = images->columns;
    if (const auto guess = names.isEmpty() ? guessLabel(draft) : std::nullopt)
        draft.labels.push_back(*guess);
    draft.plan.labels = draft.names(draft.labels);

    for (const std::size_t label : draft.labels) {
        if (label == draft.weight || draft.options.drop.contains(draft.name(label))) {
            draft.stop(label, tr("The label cannot also be the weight, or be dropped."),
                       tr("Choose another column for one of them."));
        }
    }
    if (!draft.weight)
        return;
    draft.output.weight = draft.name(*draft.weight);
    const Totals &weights = draft.survey.totals(*draft.weight);
    if (!isNumeric(draft.survey.type(*draft.weight)) || weights.missing > 0 || weights.min < 0
        || weights.max <= 0) {
        draft.stop(*draft.weight,
                   tr("Weights must be numbers, none negative or missing, and not all 0."),
                   tr("Filter such rows out, or choose another weight column."));
    }
    draft.checkColumn(*draft.weight);
}

void planLabels(PlanDraft &draft)
{
    std::uint64_t unlabelled = 0;
    for (const std::size_t label : draft.labels) {
        planLabel(draft, label);
        unlabelled = std::max(unlabelled, draft.survey.totals(label).missing);
    }
    if (draft.labels.empty())
        draft.plan.summary << tr("No column looks like a label, so only features are written.");
    if (draft.weight)
        draft.plan.summary << tr("Weigh the rows by %1.").arg(draft.output.weight);
    draft.plan.rows = draft.survey.rows() - unlabelled;
    if (unlabelled > 0) {
        const QString rows = counted(unlabelled, tr("row"), tr("rows"));
        draft.addStep("drop-missing", draft.plan.labels, {},
                      tr("Leave out %1 with no label (%2).")
                          .arg(draft.labels.size() > 1 ? tr("at least %1").arg(rows) : rows));
    }
}

} // namespace riffle

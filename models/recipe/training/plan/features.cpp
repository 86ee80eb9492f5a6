#include "core/wording.h"
#include "recipe/training/plan/draft.h"

#include <QJsonArray>

namespace riffle {

namespace {

constexpr std::size_t indicatorsPerColumn = 100;
constexpr std::size_t wordFeatures = 65'536;

/// Why a column is no feature. A weak reason gives way when nothing else would be left.
struct Reason
{
    QString text;
    bool weak = false;
};

std::optional<Reason> reasonAgainst(const PlanDraft &draft, std::size_t column)
{
    const TrainingSurvey &survey = draft.survey;
    const QString &name = draft.name(column);
    if (draft.options.drop.contains(name))
        return Reason{tr("dropped")};
    if (draft.options.keep.contains(name))
        return std::nullopt;
    if (draft.options.leaking.contains(name))
        return Reason{tr("gives the label away")};
    if (isFoldColumn(draft, column))
        return Reason{tr("fold numbers")};
    if (survey.totals(column).count == 0 && survey.type(column) != Type::Tensor)
        return Reason{tr("empty")};
    if (survey.isRowId(column))
        return Reason{tr("a row id")};
    if (survey.type(column) == Type::Text && !survey.doubtAbout(column))
        return Reason{tr("free text"), true};
    return std::nullopt;
}

void sayWhatIsLeftOut(TrainingPlan &plan)
{
    QStringList reasons;
    for (const auto &[column, reason] : plan.leftOut)
        reasons << reason;
    reasons.removeDuplicates();
    for (const QString &reason : reasons) {
        QStringList columns;
        for (const TrainingPlan::LeftOut &left : plan.leftOut) {
            if (left.reason == reason)
                columns << left.column;
        }
        plan.summary << tr("Leave out %1 (%2).").arg(listedNames(columns, 8), reason);
    }
}

/// The features by what is done to them.
struct Treatments
{
    QStringList dates;
    QStringList moments;
    QStringList categories;
    QStringList gappyCategories;
    QStringList texts;
    QStringList filled;
    QStringList gappy;    ///< Those of `filled` that have missing values now.
    QStringList complete; ///< Those of `numbers` that may have gaps only in another file.
    QStringList numbers;
    QStringList images;
    QStringList pixels; ///< Of flattened images.
};

const QStringList partsOfDates{"year", "month", "day", "weekday"};
const QStringList partsOfMoments = partsOfDates + QStringList{"hour", "minute"};

/// Each returns how many features the column becomes.
std::size_t treatDate(PlanDraft &draft, std::size_t column, Treatments &treatments)
{
    const bool timed = draft.survey.type(column) == Type::DateTime;
    (timed ? treatments.moments : treatments.dates) << draft.name(column);
    const bool gappy = draft.survey.totals(column).missing > 0;
    const QStringList &parts = timed ? partsOfMoments : partsOfDates;
    for (const QString &part : parts) {
        const QString name = draft.name(column) + QChar(u'_') + part;
        if (std::ranges::count(draft.features, draft.survey.schema().find(name)) > 0) {
            draft.stop(column, tr("Its %1 needs the name “%2”, which is taken.").arg(part, name),
                       tr("Leave out or rename one of the two columns."));
        }
        treatments.numbers << name;
        (gappy ? treatments.filled : treatments.complete) << name;
    }
    if (gappy)
        treatments.gappy << draft.name(column);
    return parts.size();
}

std::size_t treatCategory(PlanDraft &draft, std::size_t column, Treatments &treatments)
{
    const bool gappy = draft.survey.totals(column).missing > 0;
    treatments.categories << draft.name(column);
    if (gappy)
        treatments.gappyCategories << draft.name(column);
    const auto values = draft.survey.values(column, Part::Train, indicatorsPerColumn, draft.job);
    return values ? values->distinct + gappy : indicatorsPerColumn + 1;
}

/// Whether the recipe's own steps have scaled the column, and the user asks for no other scaling.
bool staysAsScaled(const PlanDraft &draft, QString name)
{
    if (!draft.options.scale.isEmpty())
        return false;
    const QList<Step> &steps = draft.plan.recipe.steps;
    for (qsizetype place = steps.size(); place-- > 0;) {
        const Step &step = steps[place];
        if (!step.enabled)
            continue;
        if (step.kind == u"rename" && step.settings["name"] == name)
            name = step.settings["column"].toString();
        if (step.kind == u"scale" && step.fitted.contains(name))
            return true;
    }
    return false;
}

std::size_t treatNumbers(PlanDraft &draft, std::size_t column, Treatments &treatments)
{
    const Field &field = draft.survey.schema()[column];
    const bool gappy = draft.survey.totals(column).missing > 0;
    const bool tensor = field.type == Type::Tensor;
    const bool scaled = staysAsScaled(draft, field.name);
    const bool asItIs = scaled || draft.survey.isIndicator(column);
    if (gappy || !tensor)
        (gappy || asItIs ? treatments.filled : treatments.complete) << field.name;
    if (gappy)
        treatments.gappy << field.name;
    if (tensor && !scaled && (field.element == Element::U8 || field.shape.size() > 1))
        treatments.images << field.name;
    else if (!asItIs)
        treatments.numbers << field.name;
    if (field.sparse) {
        draft.sparse = true;
        draft.output.sparseWidths[field.name] = qint64(field.elementsPerCell());
    }
    return tensor ? field.elementsPerCell() : 1;
}

std::size_t treatPixel(PlanDraft &draft, std::size_t column, Treatments &treatments)
{
    treatments.pixels << draft.name(column);
    if (draft.survey.totals(column).missing > 0) {
        treatments.filled << draft.name(column);
        treatments.gappy << draft.name(column);
    }
    return 1;
}

Treatments treatmentsOf(PlanDraft &draft)
{
    Treatments treatments;
    for (const std::size_t column : draft.features) {
        const Type type = draft.survey.type(column);
        draft.checkColumn(column);
        if (isTime(type)) {
            draft.plan.features += treatDate(draft, column, treatments);
        } else if (type == Type::Category) {
            draft.plan.features += treatCategory(draft, column, treatments);
        } else if (draft.isPixel(column) && !staysAsScaled(draft, draft.name(column))) {
            draft.plan.features += treatPixel(draft, column, treatments);
        } else if (type != Type::Text) {
            draft.plan.features += treatNumbers(draft, column, treatments);
        } else if (draft.survey.holdsNumberLists(column, draft.job)) {
            draft.stop(
                column, tr("It holds lists of numbers that differ in length."),
                tr("Pad them to one length, filter the odd rows out, or leave the column out."));
        } else if (!draft.survey.doubtAbout(column)) {
            treatments.texts << draft.name(column);
            draft.plan.features += wordFeatures;
            draft.sparse = true;
        }
    }
    return treatments;
}

enum class Scales : std::uint8_t { OneEach, OneForAll };

void planScaling(PlanDraft &draft, const QStringList &columns, const QString &usual,
                 Scales scales = Scales::OneEach)
{
    const QMap<QString, QString> sentences{{"standard", tr("Standardize %1.")},
                                           {"minmax", tr("Scale %1 to the range from 0 to 1.")},
                                           {"maxabs", tr("Scale %1 by the largest magnitude.")},
                                           {"robust", tr("Scale %1 by median and quartiles.")}};
    const QString method = draft.options.scale.isEmpty() ? usual : draft.options.scale;
    if (method == u"none")
        return;
    if (!sentences.contains(method)) {
        throw Error::wrongCall(tr("There is no scaling “%1”.").arg(method),
                               tr("Say standard, minmax, maxabs, robust or none."));
    }
    QJsonObject settings{{"method", method}};
    if (draft.weight && method == u"standard")
        settings["weight"] = draft.output.weight;
    if (draft.options.scaleEachElement)
        settings["each_element"] = true;
    const bool together =
        scales == Scales::OneForAll && !draft.options.scaleEachElement && method != u"robust";
    if (together)
        settings["together"] = true;
    draft.addStep("scale", columns, settings,
                  together
                      ? sentences[method] + tr(" As the pixels of an image, they share one scale.")
                      : sentences[method]);
}

} // namespace

bool isFoldColumn(const PlanDraft &draft, std::size_t column)
{
    const Field &field = draft.survey.schema()[column];
    return field.name.startsWith(u"fold") && !field.labels.empty()
           && std::ranges::count(draft.plan.recipe.steps, QStringLiteral("folds"), &Step::kind) > 0;
}

void chooseFeatures(PlanDraft &draft)
{
    const Schema &schema = draft.survey.schema();
    for (const QString &name : draft.options.drop + draft.options.keep)
        schema.indexOf(name);
    const auto parts = partColumn(schema);
    std::vector<std::pair<std::size_t, Reason>> against;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        if (column == parts || column == draft.weight || std::ranges::count(draft.labels, column))
            continue;
        if (const auto reason = reasonAgainst(draft, column))
            against.emplace_back(column, *reason);
        else
            draft.features.push_back(column);
    }
    const bool nothingElse = draft.features.empty();
    for (const auto &[column, reason] : against) {
        if (reason.weak && nothingElse)
            draft.features.push_back(column);
        else
            draft.plan.leftOut.append({draft.name(column), reason.text});
    }
    sayWhatIsLeftOut(draft.plan);
    if (draft.features.empty()) {
        draft.plan.stops << Error(
            {}, tr("There are no features: every column is the label or is left out."),
            tr("Choose another label, or keep a column that is left out (--keep)."));
    }

    // Naming what stays gives a new file's columns the same order, whatever else it has.
    QStringList kept = draft.names(draft.features) + draft.plan.labels;
    if (draft.weight)
        kept << draft.output.weight;
    draft.addStep("keep", kept, {}, {});
}

void planFeatures(PlanDraft &draft)
{
    const Treatments all = treatmentsOf(draft);
    draft.addStep("date-parts", all.dates, {{"parts", QJsonArray::fromStringList(partsOfDates)}},
                  tr("Turn %1 into year, month, day and weekday."));
    draft.addStep("date-parts", all.moments,
                  {{"parts", QJsonArray::fromStringList(partsOfMoments)}},
                  tr("Turn %1 into year, month, day, weekday, hour and minute."));
    // Once standardized, the mean is 0, which spares a pass to find it.
    const bool standard = draft.options.scale.isEmpty() || draft.options.scale == u"standard";
    draft.addStep("fill", standard ? all.filled : all.filled + all.complete, {{"with", "mean"}},
                  {});
    if (!all.gappy.isEmpty())
        draft.plan.summary
            << tr("Fill the missing values in %1 with training means.").arg(listedNames(all.gappy));
    draft.addStep("retype", all.gappyCategories, {{"type", "category"}}, {});
    draft.addStep("fill", all.gappyCategories, {{"with", "constant"}, {"value", "(missing)"}},
                  tr("Count a missing value in %1 as a category of its own."));
    planScaling(draft, all.numbers, "standard");
    planScaling(draft, all.pixels, "minmax", Scales::OneForAll);
    draft.addStep("fill", standard ? all.complete + all.pixels : all.pixels,
                  {{"with", "constant"}, {"value", "0"}}, {});
    planScaling(draft, all.images, "minmax");
    draft.addStep("one-hot", all.categories, {{"most", qint64(indicatorsPerColumn)}},
                  tr("One-hot encode %1."));
    draft.addStep("bag-of-words", all.texts, {{"features", qint64(wordFeatures)}},
                  tr("Count the words of %1, as sparse features."));
}

} // namespace riffle

#include "recipe/batches/batch_recipe.h"

#include "core/wording.h"
#include "recipe/training/plan/draft.h"
#include "steps/columns/number_lists.h"

#include <QJsonArray>

namespace riffle {

namespace {

std::size_t lastPlainColumn(const Schema &schema)
{
    const auto parts = partColumn(schema);
    for (std::size_t column = schema.size(); column-- > 0;) {
        if (column != parts && column != schema.weight && schema[column].type != Type::Tensor)
            return column;
    }
    throw Error::wrongCall(tr("The table has no column that could be the label."),
                           tr("Pair it with a file of labels in a recipe."));
}

/// As an export guesses them. All rows are read only if the first speak against the last column.
QStringList guessedLabels(const AppliedSteps &applied, Job &job)
{
    constexpr std::size_t firstRows = 1000;
    const std::shared_ptr<Source> &table = applied.result();
    const auto schema = table->schema();
    if (QStringList evident = evidentLabels(*schema); !evident.isEmpty())
        return evident;
    const auto guessFrom = [&](const std::shared_ptr<Source> &rows) {
        const TrainingSurvey survey(rows, applied, job);
        const TrainingOptions options;
        PlanDraft draft{survey, options, job, {.recipe = applied.recipe}};
        chooseLabels(draft);
        return draft.plan.labels;
    };
    QStringList last{(*schema)[lastPlainColumn(*schema)].name};
    if (guessFrom(previewOf(*table, job, firstRows)) == last)
        return last;
    table->settle(job);
    const QStringList guessed = guessFrom(table);
    return guessed.isEmpty() ? last : guessed;
}

TrainingLabel labelFor(Source &table, std::size_t column, Job &job)
{
    const Field field = (*table.schema())[column];
    TrainingLabel label{field.name};
    if (field.type == Type::Boolean)
        label.classes = {"false", "true"};
    if (!isTextual(field.type))
        return label;
    const auto classes = countFewValues(table, column, mostCategories, job);
    if (!classes) {
        throw Error({.column = field.name},
                    tr("The label has more than %1 classes.").arg(grouped(mostCategories)),
                    tr("Choose another label (--label)."));
    }
    for (const std::string &name : inNaturalOrder(classes->commonest, field))
        label.classes << toQString(name);
    return label;
}

bool isCategory(Source &table, std::size_t column, Job &job)
{
    const auto values = countFewValues(table, column, mostCategories, job);
    return values && !values->commonest.empty() && values->commonest.front().count > 1;
}

} // namespace

BatchRecipe batchRecipeFor(const AppliedSteps &applied, const QStringList &labels, Job &job)
{
    Source &table = *applied.result();
    BatchRecipe recipe{.output = TrainingOutput::fromJson(applied.recipe.output.training)};
    QStringList saved;
    for (const TrainingLabel &label : recipe.output.labels)
        saved << label.column;
    if (!saved.isEmpty() && (labels.isEmpty() || labels == saved))
        return recipe;

    const QStringList names = labels.isEmpty() ? guessedLabels(applied, job) : labels;
    if (labels.isEmpty())
        recipe.notes.append({tr("The label is %1.").arg(listedNames(names))});
    const auto schema = table.schema();
    recipe.output.labels.clear();
    for (const QString &name : names)
        recipe.output.labels << labelFor(table, schema->indexOf(name), job);
    if (schema->weight && recipe.output.weight.isEmpty())
        recipe.output.weight = (*schema)[*schema->weight].name;

    QStringList dates;
    QStringList categories;
    QStringList texts;
    const auto parts = partColumn(*schema);
    for (std::size_t column = 0; column < schema->size(); ++column) {
        const Field &field = (*schema)[column];
        if (column == parts || names.contains(field.name))
            continue;
        if (isTime(field.type))
            dates << field.name;
        if (!isTextual(field.type))
            continue;
        if (isCategory(table, column, job))
            categories << field.name;
        else if (const auto tensor = tensorStepFor(table, column, job))
            recipe.steps << *tensor;
        else
            texts << field.name;
    }
    const auto add = [&](const QString &kind, const QStringList &columns, const QString &note) {
        if (columns.isEmpty())
            return;
        recipe.steps.append({kind, {{"columns", QJsonArray::fromStringList(columns)}}});
        recipe.notes.append({note.arg(listedNames(columns))});
    };
    add("drop", texts, tr("Left out, as free text: %1."));
    add("date-parts", dates, tr("Turned into year, month, day and weekday: %1."));
    add("one-hot", categories, tr("One-hot encoded: %1."));
    return recipe;
}

} // namespace riffle

#include "workspace/recipe/training_planner.h"

#include "workspace/settings/remembered.h"
#include "workspace/settings/settings.h"

namespace riffle {

namespace {

constexpr QStringView trainingKey = u"training";
constexpr auto presetSetting = "export/preset";

} // namespace

bool hasImageColumn(const Schema &schema)
{
    return std::ranges::any_of(schema.fields,
                               [](const Field &field) { return field.shape.size() > 1; });
}

TrainingOptions usualTrainingOptions(const Dataset &dataset)
{
    TrainingOptions options;
    options.preset = storedSetting(presetSetting, options.preset).toString();
    if (hasImageColumn(*dataset.schema()))
        options.preset = QStringLiteral("hdf5");
    if (const QJsonValue before = recalled(dataset.spec(), trainingKey); before.isObject())
        options = TrainingOptions::fromJson(before.toObject());

    if (std::ranges::count(trainingPresets(), options.preset, &TrainingPreset::name) == 0)
        options.preset = trainingPresets().front().name;

    const QStringList names = dataset.input().schema()->names() + dataset.schema()->names();
    for (QStringList *columns : {&options.labels, &options.drop, &options.keep})
        columns->removeIf([&](const QString &name) { return !names.contains(name); });
    if (!dataset.label().isEmpty() && !options.labels.contains(dataset.label()))
        options.labels.clear();
    options.knownLabels = QStringList{dataset.label()};
    options.leaking = dataset.leftOut();
    return options;
}

void rememberTrainingOptions(const Dataset &dataset, const TrainingOptions &options)
{
    if (!hasImageColumn(*dataset.schema()))
        storeSetting(presetSetting, options.preset);
    remember(dataset.spec(), trainingKey, options.toJson());
}

void TrainingPlanner::read(const Recipe &recipe, LiveTable::Opener open,
                           const std::optional<SourceSpec> &test)
{
    releaseInBackground(std::move(m_table));
    if (!open)
        return start({});
    start([=, this, open = std::move(open)](Job &job) -> Delivery {
        job.beginStage(tr("Reading"));
        return [this, table = std::make_shared<const TrainingTable>(recipe, open(job), test, job)] {
            m_table = table;
            makePlan();
        };
    });
}

void TrainingPlanner::setOptions(const TrainingOptions &options)
{
    m_options = options;
    if (m_table)
        makePlan();
}

void TrainingPlanner::makePlan()
{
    start([this, table = m_table, options = m_options](Job &job) -> Delivery {
        job.beginStage(tr("Planning"));
        return [this, plan = table->plan(options, job)] {
            m_plan = plan;
            emit changed();
        };
    });
}

void TrainingPlanner::start(Work work)
{
    m_plan.reset();
    m_error.reset();
    const auto fail = [this](const Error &error) {
        m_error = error;
        emit changed();
    };
    work ? m_work.start(std::move(work), {.failed = fail}) : m_work.drop();
    emit changed();
}

} // namespace riffle

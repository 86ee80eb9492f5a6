#include "workspace/recipe/recipe_model.h"

#include "recipe/pipeline.h"
#include "recipe/recipe_file.h"
#include "steps/rows/part_rows.h"
#include "workspace/dataset.h"

namespace riffle {

/// How much of the files a quick preview was made from. Its worker fills this in.
struct RecipeModel::Extent
{
    std::atomic<std::uint64_t> rows = 0;
    std::atomic<bool> otherFileCut = false;
};

namespace {

constexpr std::size_t previewRows = 50'000;
constexpr std::uint64_t smallTableBytes = 8'000'000;

} // namespace

RecipeModel::RecipeModel(Dataset &dataset, const std::optional<Recipe> &recipe, QString file)
    : QAbstractListModel(&dataset)
    , m_dataset(dataset)
    , m_history{recipe ? Version{recipe->steps, recipe->seed} : Version{.seed = freshSeed()}}
    , m_saved(file.isEmpty() ? Version() : present())
    , m_output(recipe ? recipe->output : Output())
    , m_file(std::move(file))
    , m_selected(int(steps().size()))
{
    const auto follow = [this] {
        preview();
        keepSafe();
        emit dataChanged(index(0), index(0));
    };
    connect(&dataset.input(), &LiveTable::sourceChanged, this, follow);
    connect(&dataset.input(), &LiveTable::schemaChanged, this, follow);
}

Recipe RecipeModel::recipe() const
{
    Recipe recipe{m_dataset.spec(), steps(), present().seed, m_output};
    recipe.source.options.follow = false;
    const Schema &input = *m_dataset.input().schema();
    if (!input.label || input[*input.label].name != m_dataset.label())
        recipe.source.options.label = m_dataset.label();
    return recipe;
}

void RecipeModel::add(const Step &step)
{
    const int row = rowForNewStep();
    Version next = present();
    next.steps.insert(row - 1, step);
    commit(std::move(next), row, row);
}

void RecipeModel::replace(int row, const Step &step)
{
    Version next = present();
    next.steps[row - 1] = step;
    commit(std::move(next), row, row);
}

void RecipeModel::remove(int row)
{
    Version next = present();
    next.steps.removeAt(row - 1);
    commit(std::move(next), row, row);
}

void RecipeModel::move(int from, int to)
{
    Version next = present();
    next.steps.move(from - 1, to - 1);
    commit(std::move(next), std::min(from, to), to);
}

void RecipeModel::setSeed(std::uint64_t seed)
{
    if (seed != present().seed)
        commit({steps(), seed}, 1, m_selected);
}

void RecipeModel::adoptRun(const Recipe &ran)
{
    if (ran.seed != present().seed || unfitted(ran.steps) != unfitted(steps()))
        return;
    m_history[m_now].steps = ran.steps;
    m_output = ran.output;
    keepSafe();
    emit changed();
}

void RecipeModel::forgetFitted()
{
    for (Version &version : m_history)
        version.steps = unfitted(version.steps);
}

void RecipeModel::select(int row)
{
    if (std::exchange(m_selected, row) == row)
        return;
    preview();
    emit changed();
}

std::optional<std::uint64_t> RecipeModel::previewedRows() const
{
    if (!m_extent)
        return std::nullopt;
    const LiveTable &input = m_dataset.input();
    const bool whole = input.state() == ScanState::Ready && input.rows() == m_extent->rows
                       && !m_extent->otherFileCut;
    return whole ? std::nullopt : std::optional<std::uint64_t>(m_extent->rows);
}

void RecipeModel::findColumnsBefore(int row, const std::function<void(const Schema &)> &take)
{
    const auto takeInput = [this, take](const auto &...) { take(*m_dataset.input().schema()); };
    if (row == 1 || !m_dataset.input().source())
        return takeInput();
    auto work = [take,
                 open = quickOpener(steps().first(row - 1), std::make_shared<Extent>())](Job &job) {
        return Delivery([take, schema = open(job)->schema()] { take(*schema); });
    };
    m_findingColumns.start(std::move(work), {.failed = takeInput});
}

void RecipeModel::save(const QString &path)
{
    if (isSaving())
        return;
    auto work = [this, path, whole = recipe(), version = present()](Job &) -> Delivery {
        saveRecipe(whole, path, true);
        return [this, path, version] {
            m_file = path;
            m_saved = version;
            keepSafe();
            emit changed();
        };
    };
    m_saving.start(std::move(work),
                   {.failed = [this](const Error &error) { emit saveFailed(error); }}, 1);
}

int RecipeModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(steps().size()) + 1;
}

QVariant RecipeModel::data(const QModelIndex &index, int role) const
{
    const int row = index.row();
    if (role == Qt::DisplayRole && row == 0)
        return tr("Read %1").arg(m_dataset.title());
    if (role == Qt::DisplayRole && row > 0)
        return QStringLiteral("%1  %2").arg(QString::number(row), describeStep(step(row)));
    if (role == Qt::CheckStateRole && row > 0)
        return step(row).enabled ? Qt::Checked : Qt::Unchecked;
    return {};
}

bool RecipeModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role != Qt::CheckStateRole || index.row() < 1)
        return false;
    Version next = present();
    next.steps[index.row() - 1].enabled = value.toInt() == Qt::Checked;
    commit(std::move(next), index.row(), m_selected);
    return true;
}

Qt::ItemFlags RecipeModel::flags(const QModelIndex &index) const
{
    if (!index.isValid())
        return Qt::ItemIsDropEnabled;
    const Qt::ItemFlags ofStep = Qt::ItemIsUserCheckable | Qt::ItemIsDragEnabled;
    return QAbstractListModel::flags(index) | (index.row() > 0 ? ofStep : Qt::NoItemFlags);
}

bool RecipeModel::moveRows(const QModelIndex &, int from, int count, const QModelIndex &,
                           int before)
{
    const int to = std::clamp(before > from ? before - 1 : before, 1, std::max(1, rowCount() - 1));
    if (count != 1 || from < 1 || from >= rowCount() || to == from)
        return false;
    move(from, to);
    return true;
}

void RecipeModel::commit(Version version, int firstChanged, int selected)
{
    version.steps = unfitted(version.steps, firstChanged - 1);
    m_history.resize(m_now + 1);
    m_history << std::move(version);
    goToVersion(m_now + 1, selected);
}

void RecipeModel::travel(int steps)
{
    if (const qsizetype version = m_now + steps; version >= 0 && version < m_history.size())
        goToVersion(version, int(m_history[version].steps.size()));
}

void RecipeModel::goToVersion(qsizetype version, int selected)
{
    beginResetModel();
    m_now = version;
    m_selected = std::min(selected, int(steps().size()));
    endResetModel();
    preview();
    keepSafe();
    emit changed();
}

void RecipeModel::keepSafe()
{
    const bool canBeReopened = m_dataset.isFile() && !m_dataset.readsPipe();
    m_recovery.keep(isUnsaved() && canBeReopened ? std::optional(recipe()) : std::nullopt);
}

bool RecipeModel::isQuickOnAllRows() const
{
    const auto readsAnotherFile = [](const Step &step) {
        return std::ranges::count(stepKind(step.kind).settings, Setting::Kind::File, &Setting::kind)
               > 0;
    };
    const std::uint64_t bytes = m_dataset.input().source()->estimatedBytes();
    return bytes > 0 && bytes <= smallTableBytes && !m_dataset.isLive()
           && std::ranges::none_of(steps().first(m_selected), readsAnotherFile);
}

void RecipeModel::preview(bool allRows)
{
    m_extent.reset();
    if (m_selected == 0 || !m_dataset.input().source())
        return m_dataset.setPreview({});
    if (!allRows && !isQuickOnAllRows())
        m_extent = std::make_shared<Extent>();
    const QList<Step> shown = steps().first(m_selected);
    m_dataset.setPreview(m_extent ? quickOpener(shown, m_extent) : wholeOpener(shown));
}

LiveTable::Opener RecipeModel::testRowsAsShown(const SourceSpec &test) const
{
    QList<Step> shown = steps().first(m_dataset.isPreview() ? m_selected : 0);
    if (shown.isEmpty())
        return [test](Job &job) { return openSource(test, job); };
    if (partColumn(*m_dataset.schema()))
        return {};
    // As in an export for training, they pass through the steps together with the table's rows.
    shown.prepend({"test-file", {{"file", fileSetting(test)}}});
    return [open = m_extent ? quickOpener(shown, std::make_shared<Extent>())
                            : wholeOpener(shown)](Job &job) -> std::shared_ptr<Source> {
        const auto both = open(job);
        return partColumn(*both->schema()) ? withoutParts(rowsOfParts(both, {Part::Test}, job))
                                           : nullptr;
    };
}

LiveTable::Opener RecipeModel::wholeOpener(const QList<Step> &steps) const
{
    Recipe shown = recipe();
    shown.steps = steps;
    return [shown, open = m_dataset.wholeInput()](Job &job) {
        return Pipeline(shown, open(job)).settled(job).result();
    };
}

LiveTable::Opener RecipeModel::quickOpener(const QList<Step> &steps,
                                           std::shared_ptr<Extent> extent) const
{
    // A live source would wait for rows that may never come.
    const std::size_t rows = m_dataset.isLive()
                                 ? std::min<std::uint64_t>(m_dataset.input().rows(), previewRows)
                                 : previewRows;
    return [seed = present().seed, source = m_dataset.input().source(), steps, rows,
            extent = std::move(extent)](Job &job) {
        const auto open = [&](const QJsonObject &file) {
            const auto whole = openSource(specOfSetting(file), job);
            auto start = previewOf(*whole, job, previewRows);
            if (fetchRows(*whole, job, start->reachableRows(), 1, Cells::Texts)->rows() > 0)
                extent->otherFileCut = true;
            return start;
        };
        auto table = previewOf(*source, job, rows);
        extent->rows = table->reachableRows();
        for (qsizetype i = 0; i < steps.size(); ++i) {
            Step step = steps[i];
            table = applyStep(step, table,
                              {.job = job, .seed = {seed, std::uint64_t(i)}, .open = open});
        }
        return table;
    };
}

} // namespace riffle

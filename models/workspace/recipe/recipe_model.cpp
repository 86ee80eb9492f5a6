#include "workspace/recipe/recipe_model.h"

#include "recipe/pipeline.h"
#include "recipe/recipe_file.h"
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
    auto work = [take, open = quickOpener(row - 1, std::make_shared<Extent>())](Job &job) {
        return Delivery([take, schema = open(job)->schema()] { take(*schema); });
    };
    m_findingColumns.start(std::move(work), {.failed = takeInput});
}

void RecipeModel::save(const QString &path)
{
    saveRecipe(recipe(), path, true);
    m_file = path;
    m_saved = present();
    keepSafe();
    emit changed();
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
    return QAbstractListModel::flags(index).setFlag(Qt::ItemIsUserCheckable, index.row() > 0);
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
    if (!allRows && !isQuickOnAllRows()) {
        m_extent = std::make_shared<Extent>();
        return m_dataset.setPreview(quickOpener(m_selected, m_extent));
    }
    Recipe upToSelected = recipe();
    upToSelected.steps.resize(m_selected);
    m_dataset.setPreview([upToSelected, open = m_dataset.wholeInput()](Job &job) {
        return Pipeline(upToSelected, open(job)).settled(job).result();
    });
}

LiveTable::Opener RecipeModel::quickOpener(int steps, std::shared_ptr<Extent> extent) const
{
    // A live source would wait for rows that may never come.
    const std::size_t rows = m_dataset.isLive()
                                 ? std::min<std::uint64_t>(m_dataset.input().rows(), previewRows)
                                 : previewRows;
    return [version = present(), source = m_dataset.input().source(), steps, rows,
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
        for (int i = 0; i < steps; ++i) {
            Step step = version.steps[i];
            table = applyStep(step, table,
                              {.job = job, .seed = {version.seed, std::uint64_t(i)}, .open = open});
        }
        return table;
    };
}

} // namespace riffle

#include "widgets/export/export_dialog.h"

#include "core/wording.h"
#include "storage/stream_output.h"
#include "widgets/export/destination.h"
#include "widgets/parts/controls.h"
#include "workspace/recipe/recipe_model.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>

namespace riffle {

namespace {

constexpr auto formatSetting = "export/format";

QString whatWillBeWritten(const Recipe &recipe, ExportDialog::Order order)
{
    const auto steps = std::uint64_t(std::ranges::count(recipe.steps, true, &Step::enabled));
    const QString rows = order == ExportDialog::Order::Shuffled
                             ? tr("Writes all rows in a uniformly random order")
                             : tr("Writes all rows");
    return steps == 0 ? tr("%1. The original stays as it is.").arg(rows)
                      : tr("%1, after the recipe’s %2.")
                            .arg(rows, counted(steps, tr("step"), tr("steps")));
}

} // namespace

ExportDialog::ExportDialog(const Dataset &dataset, Order order, QWidget *parent)
    : QDialog(parent)
    , m_recipe(dataset.recipe().recipe())
    , m_order(order)
    , m_format(new QComboBox)
    , m_compression(new QComboBox)
    , m_seed(seedField(m_recipe.seed))
    , m_destination(
          new Destination(suggestedStem(dataset, order == Order::Shuffled ? "-shuffled" : "")))
{
    const bool shuffles = order == Order::Shuffled;
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle((shuffles ? tr("Shuffle %1") : tr("Export %1")).arg(dataset.title()));
    setMinimumWidth(560);
    for (const Format &format : formats()) {
        if (format.write)
            m_format->addItem(tr("%1 (.%2)").arg(format.title, format.endings[0]), format.name);
    }
    const QString usual =
        shuffles ? dataset.input().source()->format() : QSettings().value(formatSetting).toString();
    m_format->setCurrentIndex(m_format->findData(m_format->findData(usual) < 0 ? "csv" : usual));
    m_compression->addItem(tr("None"), "");
    m_compression->addItem(tr("gzip"), ".gz");
    m_compression->addItem(tr("Zstandard"), ".zst");
    QPushButton *start = primaryButton(shuffles ? tr("Shuffle") : tr("Export"));

    auto *form = new QFormLayout;
    addField(*form, tr("&Format"), m_format);
    addField(*form, tr("&Compression"), m_compression);
    addField(*form, tr("&Seed"), m_seed);
    addField(*form, tr("Save &as"), m_destination);
    form->setRowVisible(m_seed, shuffles || !m_recipe.steps.isEmpty());
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addWidget(captionLabel(whatWillBeWritten(m_recipe, order)));
    layout->addLayout(form);
    layout->addStretch();
    layout->addLayout(dialogButtons(*this, start));

    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::updateEnding);
    connect(m_compression, &QComboBox::currentIndexChanged, this, &ExportDialog::updateEnding);
    connect(m_destination, &Destination::changed, this,
            [this, start] { start->setEnabled(!m_destination->path().isEmpty()); });
    if (!shuffles) {
        connect(this, &QDialog::accepted, this,
                [this] { QSettings().setValue(formatSetting, chosenFormat().name); });
    }
    updateEnding();
}

Recipe ExportDialog::recipe() const
{
    Output output{.path = m_destination->path(),
                  .format = chosenFormat().name,
                  .options = {.overwrite = m_destination->replaces()}};
    // An ending typed by hand outweighs the menu.
    const QString ending = QFileInfo(withoutCompressionEnding(output.path)).suffix();
    const auto writesEnding = [&](const Format &format) {
        return format.write && format.endings.contains(ending, Qt::CaseInsensitive);
    };
    if (!writesEnding(chosenFormat()) && std::ranges::any_of(formats(), writesEnding))
        output.format.clear();

    const std::uint64_t seed = m_seed->text().toULongLong();
    Recipe recipe = m_order == Order::Shuffled ? shuffleRecipe(m_recipe.source, seed, output)
                                               : Recipe{m_recipe.source, {}, seed, output};
    recipe.steps =
        (seed == m_recipe.seed ? m_recipe.steps : unfitted(m_recipe.steps)) + recipe.steps;
    return recipe;
}

const Format &ExportDialog::chosenFormat() const
{
    return *std::ranges::find(formats(), m_format->currentData().toString(), &Format::name);
}

void ExportDialog::updateEnding()
{
    const Format &format = chosenFormat();
    m_compression->setEnabled(format.compressible);
    m_destination->setEnding(
        u'.' + format.endings[0]
        + (format.compressible ? m_compression->currentData().toString() : ""));
}

} // namespace riffle

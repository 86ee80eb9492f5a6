#include "widgets/export/export_dialog.h"

#include "commands/job_commands.h"
#include "core/wording.h"
#include "formats/avro/codecs.h"
#include "storage/compression/codec.h"
#include "widgets/checks/finding_banners.h"
#include "widgets/export/destination.h"
#include "widgets/export/shard_choice.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "workspace/recipe/recipe_model.h"
#include "workspace/settings/settings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>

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

/// Empty where the last step's result is known to lack the dataset's label.
QString labelOfResult(const Dataset &dataset)
{
    const bool resultIsShown = dataset.recipe().selected() == dataset.recipe().steps().size();
    return !resultIsShown || dataset.schema()->find(dataset.label()) ? dataset.label() : QString();
}

} // namespace

ExportDialog::ExportDialog(Dataset &dataset, Order order, QWidget *parent)
    : QDialog(parent)
    , m_recipe(dataset.recipe().recipe())
    , m_label(labelOfResult(dataset))
    , m_order(order)
    , m_form(new QFormLayout)
    , m_format(new QComboBox)
    , m_compression(new QComboBox)
    , m_codec(new QComboBox)
    , m_samoa(new QCheckBox(tr("Only what Apache SAMOA reads")))
    , m_shards(new ShardChoice)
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
        shuffles ? dataset.input().source()->format() : storedSetting(formatSetting).toString();
    m_format->setCurrentIndex(m_format->findData(m_format->findData(usual) < 0 ? "csv" : usual));
    m_compression->addItem(tr("None"), "");
    m_compression->addItem(tr("gzip"), ".gz");
    m_compression->addItem(tr("Zstandard"), ".zst");
    m_codec->addItems(avro::writtenCodecNames());
    QPushButton *start = primaryButton(shuffles ? tr("Shuffle") : tr("Export"));

    addField(*m_form, tr("&Format"), m_format);
    addField(*m_form, tr("&Compression"), m_compression);
    addField(*m_form, tr("Co&dec"), m_codec);
    m_form->addRow(QString(), m_samoa);
    addField(*m_form, tr("S&hards"), m_shards);
    addField(*m_form, tr("&Seed"), m_seed);
    addField(*m_form, tr("Save &as"), m_destination);
    m_form->setRowVisible(m_seed, shuffles || !m_recipe.steps.isEmpty());
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addWidget(captionLabel(whatWillBeWritten(m_recipe, order)));
    using enum FindingBanners::Scope;
    // A shuffle mends the order, and what gives away a label that was only guessed is beside the
    // point.
    if (!shuffles || !dataset.label().isEmpty())
        layout->addWidget(new FindingBanners(dataset, shuffles ? Leaks : All, this));
    layout->addLayout(m_form);
    layout->addStretch();
    layout->addLayout(dialogButtons(*this, start, [this] { return commandToRun(recipe()); }));

    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
    connect(m_compression, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
    connect(m_destination, &Destination::changed, this,
            [this, start] { start->setEnabled(!m_destination->path().isEmpty()); });
    if (!shuffles) {
        connect(this, &QDialog::accepted, this,
                [this] { storeSetting(formatSetting, chosenFormat().name); });
    }
    followFormat();
    m_destination->setFocus();
}

Recipe ExportDialog::recipe() const
{
    Output output{.path = m_destination->path(),
                  .format = chosenFormat().name,
                  .options = {.overwrite = m_destination->replaces(),
                              .codec = m_codec->isHidden() ? QString() : m_codec->currentText(),
                              .samoa = !m_samoa->isHidden() && m_samoa->isChecked(),
                              .label = m_label}};
    // An ending typed by hand outweighs the menu.
    const QString ending = QFileInfo(withoutCompressionEnding(output.path)).suffix();
    const auto writesEnding = [&](const Format &format) {
        return format.write && format.endings.contains(ending, Qt::CaseInsensitive);
    };
    if (!writesEnding(chosenFormat()) && std::ranges::any_of(formats(), writesEnding))
        output.format.clear();

    output.shards = m_shards->chosen();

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

void ExportDialog::followFormat()
{
    const Format &format = chosenFormat();
    m_form->setRowVisible(m_compression, format.compressible);
    m_form->setRowVisible(m_codec, format.name == u"avro");
    m_form->setRowVisible(m_samoa, format.endings.contains(u"avro"));
    m_destination->setEnding(
        u'.' + format.endings[0]
        + (format.compressible ? m_compression->currentData().toString() : ""));
}

} // namespace riffle

#include "widgets/training/batches_page.h"

#include "core/wording.h"
#include "widgets/jobs/progress_row.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "workspace/recipe/batch_stepper.h"
#include "workspace/recipe/recipe_model.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QSpinBox>
#include <QTableView>

namespace riffle {

namespace {

QString shapeOf(const MiniArray &array)
{
    QStringList sizes;
    for (const std::size_t size : array.shape)
        sizes << grouped(size);
    return sizes.join(u" × ");
}

} // namespace

BatchesPage::BatchesPage(Dataset &dataset, Workspace &workspace)
    : Page(dataset, workspace)
    , m_stepper(new BatchStepper(this))
    , m_size(new QSpinBox)
    , m_part(new QComboBox)
    , m_mixing(new QComboBox)
    , m_banner(new Banner(this))
    , m_explanation(
          captionLabel(tr("Step through the x and y arrays that a training loop gets from this "
                          "recipe.\n“riffle-cli batches” streams the same ones.")))
    , m_view(new QTableView)
    , m_previous(new QPushButton(tr("Previous")))
    , m_next(primaryButton({}))
    , m_place(captionLabel())
    , m_progress(new ProgressRow({}, [this] { return m_stepper->progress(); }))
{
    m_size->setRange(1, 65'536);
    m_size->setValue(int(MiniBatchOptions().size));
    // In the order of Part and of Mixing.
    m_part->addItems({tr("train"), tr("validation"), tr("test")});
    m_mixing->addItems({tr("full"), tr("blocks"), tr("none")});
    m_explanation->setAlignment(Qt::AlignCenter);
    m_view->setAccessibleName(tr("Batch"));
    m_view->setModel(m_stepper);
    m_view->setAlternatingRowColors(true);
    m_view->setShowGrid(false);
    m_view->setTabKeyNavigation(false);
    m_view->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    m_place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto *choices = new QHBoxLayout;
    for (const auto &[label, control] : QList<std::pair<QString, QWidget *>>{
             {tr("Rows in a batch"), m_size}, {tr("Part"), m_part}, {tr("Shuffle"), m_mixing}}) {
        control->setAccessibleName(label);
        choices->addWidget(captionLabel(label));
        choices->addWidget(control);
        choices->addSpacing(theme::spacing);
    }
    choices->addStretch();
    auto *steps = new QHBoxLayout;
    steps->addWidget(m_previous);
    steps->addWidget(m_next);
    steps->addWidget(m_place, 1);
    steps->addWidget(m_progress);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme::spacing, theme::spacing, theme::spacing, theme::spacing);
    layout->addLayout(choices);
    layout->addWidget(m_banner);
    layout->addWidget(m_explanation, 1);
    layout->addWidget(m_view, 1);
    layout->addLayout(steps);
    setFocusProxy(m_next);

    connect(m_previous, &QPushButton::clicked, m_stepper, &BatchStepper::previous);
    connect(m_next, &QPushButton::clicked, this, &BatchesPage::next);
    connect(m_progress->addButton(tr("Cancel")), &QPushButton::clicked, m_stepper,
            &BatchStepper::stop);
    connect(m_size, &QSpinBox::valueChanged, this, &BatchesPage::startOver);
    connect(m_part, &QComboBox::currentIndexChanged, this, &BatchesPage::startOver);
    connect(m_mixing, &QComboBox::currentIndexChanged, this, &BatchesPage::startOver);
    connect(&dataset, &Dataset::labelChanged, this, &BatchesPage::startOver);
    connect(&dataset.input(), &LiveTable::sourceChanged, this, &BatchesPage::startOver);
    connect(&dataset.recipe(), &RecipeModel::changed, this, [this] {
        if (this->dataset().recipe().steps() != m_steps)
            startOver();
    });
    connect(m_stepper, &BatchStepper::changed, this, &BatchesPage::refresh);
    connect(m_stepper, &BatchStepper::failed, m_banner, &Banner::showError);
    connect(m_banner, &Banner::fixChosen, &dataset, &Dataset::applyFix);
    refresh();
}

void BatchesPage::startOver()
{
    m_stepper->stop();
    startIfQuick();
}

/// The first batch may take a shuffle of all rows, so a large table waits to be asked.
void BatchesPage::startIfQuick()
{
    constexpr std::uint64_t mostBytes = 64'000'000;
    const auto &source = dataset().input().source();
    const std::uint64_t bytes = source ? source->estimatedBytes() : 0;
    if (isVisible() && !m_stepper->isStarted() && bytes > 0 && bytes <= mostBytes)
        next();
}

void BatchesPage::next()
{
    if (m_stepper->isStarted())
        return m_stepper->next();
    const Recipe recipe = dataset().recipe().recipe();
    const QString label = recipe.output.training.isEmpty() ? dataset().label() : QString();
    m_steps = recipe.steps;
    m_stepper->start(recipe, dataset().wholeInput(),
                     {.size = std::size_t(m_size->value()),
                      .labels = label.isEmpty() ? QStringList() : QStringList{label},
                      .part = Part(m_part->currentIndex()),
                      .epochs = 0,
                      .mixing = Mixing(m_mixing->currentIndex())});
}

void BatchesPage::refresh()
{
    const MiniBatch *batch = m_stepper->batch();
    m_previous->setEnabled(m_stepper->hasPrevious());
    m_next->setText(m_stepper->isStarted() ? tr("Next Batch") : tr("First Batch"));
    m_next->setEnabled(dataset().input().source() != nullptr);
    m_progress->setVisible(m_stepper->isBusy() && !batch);
    m_place->setText(!batch ? QString()
                            : tr("Epoch %1, batch %2  ·  x is %3  ·  y is %4")
                                  .arg(grouped(batch->epoch + 1), grouped(batch->index + 1),
                                       shapeOf(batch->x), shapeOf(batch->y)));
    QHeaderView &header = *m_view->horizontalHeader();
    for (int column = 0; column < header.count(); ++column) {
        const QString name =
            m_stepper->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        header.resizeSection(column,
                             std::max(header.defaultSectionSize(),
                                      fontMetrics().horizontalAdvance(name) + 3 * theme::spacing));
    }
    QStringList notes;
    for (const Note &note : m_stepper->layout().notes)
        notes << note.text;
    m_explanation->setVisible(!batch);
    m_view->setVisible(batch);
    if (!batch || notes.isEmpty()) {
        m_banner->hide();
    } else if (batch->epoch == 0 && batch->index == 0) {
        m_banner->showMessage(Banner::Tone::Note, notes.join(u' '));
    }
}

} // namespace riffle

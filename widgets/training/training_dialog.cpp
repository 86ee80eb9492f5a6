#include "widgets/training/training_dialog.h"

#include "core/wording.h"
#include "storage/disk_space.h"
#include "widgets/checks/finding_banners.h"
#include "widgets/export/destination.h"
#include "widgets/jobs/progress_row.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/theme.h"
#include "widgets/training/training_form.h"
#include "workspace/recipe/recipe_model.h"

#include <QFormLayout>
#include <QScrollArea>

namespace riffle {

namespace {

QString endingOf(const QString &presetName)
{
    const QString ending = trainingPresetNamed(presetName).ending;
    return ending.isEmpty() ? ending : u'.' + ending;
}

QString asBullets(const QStringList &sentences)
{
    QString html;
    for (const QString &sentence : sentences)
        html += "<tr><td>•</td><td>" + sentence.toHtmlEscaped() + "</td></tr>";
    return "<table cellpadding=3>" + html + "</table>";
}

/// What the plan does about a table's flaws: it respells values and leaves columns out.
QList<Step> repairsOf(const TrainingPlan &plan)
{
    QList<Step> repairs = plan.recipe.steps;
    repairs.removeIf([](const Step &step) { return step.kind != u"replace"; });
    for (const TrainingPlan::LeftOut &leftOut : plan.leftOut)
        repairs << dropRemedy({leftOut.column}).step;
    return repairs;
}

QString sizeOf(const TrainingPlan &plan, const QString &path)
{
    const QString size = tr("The export needs about %1 of disk").arg(byteSize(plan.diskBytes));
    const auto free = freeSpace(path);
    return free ? tr("%1, and %2 is free.").arg(size, byteSize(*free)) : size + u'.';
}

} // namespace

TrainingDialog::TrainingDialog(Dataset &dataset, QWidget *parent)
    : QDialog(parent)
    , m_dataset(dataset)
    , m_form(new TrainingForm(usualTrainingOptions(dataset), dataset.testPartner(),
                              dataset.recipe().recipe()))
    , m_progress(new ProgressRow({}, [this] { return m_planner.progress(); }))
    , m_stops(new QVBoxLayout)
    , m_summary(new QLabel)
    , m_size(plainLabel())

    , m_destination(new Destination(stemForAllParts(dataset, "-training")))
    , m_export(primaryButton(tr("Export")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export %1 for Training").arg(dataset.title()));
    resize(900, 600);
    m_form->setFixedWidth(370);
    m_form->leaveSplitTo(dataset.recipe().steps());
    auto *sides = new QHBoxLayout;
    sides->setSpacing(2 * theme::spacing);
    sides->addWidget(m_form);
    sides->addLayout(summaryColumn(), 1);
    auto *where = new QFormLayout;

    addField(*where, tr("Save &as"), m_destination);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addLayout(sides, 1);
    layout->addLayout(where);
    layout->addLayout(dialogButtons(*this, m_export, [this] { return command(); }));

    connect(&m_planner, &TrainingPlanner::changed, this, &TrainingDialog::showPlan);
    connect(m_destination, &Destination::changed, this, &TrainingDialog::showPlan);
    connect(m_destination, &Destination::endingChosen, m_form, &TrainingForm::chooseEnding);
    connect(m_form, &TrainingForm::tableChanged, this, &TrainingDialog::readTable);
    connect(m_form, &TrainingForm::optionsChanged, this, [this] {
        m_planner.setOptions(m_form->options());
        m_destination->setEnding(endingOf(m_form->options().preset));
    });
    connect(&dataset.input(), &LiveTable::sourceChanged, this, &TrainingDialog::readTable);
    connect(this, &QDialog::accepted, this, [this] {
        rememberTrainingOptions(m_dataset, m_form->options());
        m_dataset.recipe().setSeed(m_form->seed());
    });
    m_planner.setOptions(m_form->options());
    readTable();
    m_destination->setEnding(endingOf(m_form->options().preset));
    m_destination->setFocus();
}

TrainingPlan TrainingDialog::plan() const
{
    TrainingPlan plan = *m_planner.plan();
    plan.recipe.output.path = m_destination->path();
    plan.recipe.output.options.overwrite = m_destination->replaces();
    plan.recipe.output.shards = m_form->shards();
    return plan;
}

QString TrainingDialog::command() const
{
    return commandToPrepare(plan(),
                            {m_dataset.recipe().steps(), m_form->testFile(), m_form->options()});
}

QLayout *TrainingDialog::summaryColumn()
{
    m_summary->setTextFormat(Qt::RichText);
    m_summary->setWordWrap(true);
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_size->setWordWrap(true);
    auto *sheet = new QWidget;
    auto *sheetLayout = new QVBoxLayout(sheet);
    sheetLayout->addLayout(m_stops);
    auto *findings = new FindingBanners(m_dataset, FindingBanners::Scope::Leaks, sheet);
    connect(&m_planner, &TrainingPlanner::changed, findings, [this, findings] {
        using enum FindingBanners::Scope;
        if (const auto &plan = m_planner.plan())
            findings->setScope(m_form->options().shuffle ? Leaks : All, repairsOf(*plan));
    });
    sheetLayout->addWidget(findings);
    sheetLayout->addWidget(m_summary, 1);
    auto *scroll = new QScrollArea;
    scroll->setBackgroundRole(QPalette::Base);
    scroll->setWidgetResizable(true);
    scroll->setWidget(sheet);

    auto *column = new QVBoxLayout;
    column->setSpacing(6);
    column->addWidget(plainLabel(tr("What will be done")));
    column->addWidget(scroll, 1);
    column->addWidget(m_progress);
    column->addWidget(m_size);
    return column;
}

void TrainingDialog::readTable()
{
    Recipe recipe = m_dataset.recipe().recipe();
    if (std::exchange(recipe.seed, m_form->seed()) != m_form->seed())
        recipe.steps = unfitted(recipe.steps);
    m_planner.read(recipe, m_dataset.input().source() ? m_dataset.wholeInput() : nullptr,
                   m_form->testFile());
}

void TrainingDialog::showPlan()
{
    const auto &plan = m_planner.plan();
    const bool busy = m_planner.isBusy();
    const bool sound = !busy && plan && plan->stops.isEmpty();
    m_export->setEnabled(sound && !m_destination->path().isEmpty());
    m_progress->setVisible(busy);
    m_summary->setEnabled(!busy);
    m_size->setVisible(sound);
    if (busy)
        return;
    clearLayout(*m_stops);
    if (m_planner.error())
        addStop(*m_planner.error());
    m_summary->setText(plan ? asBullets(plan->summary) : QString());
    if (!plan)
        return;
    for (const Error &stop : plan->stops)
        addStop(stop);
    m_form->showPlan(*m_planner.table()->schema(), *plan);
    m_size->setText(sizeOf(*plan, m_destination->path()));
}

void TrainingDialog::addStop(const Error &stop)
{
    auto *banner = new Banner(this);
    m_stops->addWidget(banner);
    banner->setClosable(false);
    banner->stackButtons();
    banner->showError(stop);
    connect(banner, &Banner::fixChosen, &m_dataset, &Dataset::applyFix);
}

} // namespace riffle

#include "widgets/jobs/scan_status.h"

#include "core/wording.h"
#include "widgets/jobs/progress_row.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "workspace/recipe/recipe_model.h"

namespace riffle {

namespace {

Progress scanProgress(const Dataset &dataset)
{
    Progress progress = dataset.progress();
    if (dataset.state() == ScanState::Paused) {
        progress.stage = ScanStatus::tr("Paused");
        progress.seconds = 0;
    } else if (dataset.isLive()) {
        progress = {.stage = ScanStatus::tr("Following"), .done = progress.done};
    }
    return progress;
}

} // namespace

ScanStatus::ScanStatus(Workspace &workspace, QWidget *parent)
    : QStatusBar(parent)
    , m_workspace(workspace)
    , m_scan(new ProgressRow({}, [&workspace] { return scanProgress(*workspace.current()); }))
    , m_pause(m_scan->addButton(tr("Pause")))
    , m_again(new QPushButton(tr("Scan Again")))
    , m_size(plainLabel())
{
    setSizeGripEnabled(false);
    setContentsMargins(theme::spacing - 2, 0, theme::spacing, 2);
    m_size->setAccessibleName(tr("Size of the table"));
    m_size->setMinimumHeight(m_again->sizeHint().height());
    addWidget(m_scan);
    addWidget(m_again);
    addPermanentWidget(m_size);

    connect(m_pause, &QPushButton::clicked, this, [&workspace] {
        workspace.current()->setPaused(workspace.current()->state() != ScanState::Paused);
    });
    connect(m_scan->addButton(tr("Cancel")), &QPushButton::clicked, this,
            [&workspace] { workspace.current()->stopScan(); });
    connect(m_again, &QPushButton::clicked, this,
            [&workspace] { workspace.current()->scan(workspace.current()->summaryOptions()); });
    // A label's new text costs the window a layout, so a growing count is shown now and then.
    m_countDue.setSingleShot(true);
    m_countDue.setInterval(250);
    connect(&m_countDue, &QTimer::timeout, this, &ScanStatus::refresh);
    connect(&workspace, &Workspace::currentChanged, this, &ScanStatus::refresh);
    connect(&workspace, &Workspace::opened, this, [this](const Dataset *dataset) {
        for (const auto signal : {&Dataset::stateChanged, &Dataset::inputChanged,
                                  &Dataset::schemaChanged, &Dataset::surroundingsChanged})
            connect(dataset, signal, this, &ScanStatus::refresh);
        connect(dataset, &Dataset::rowsChanged, this, [this] {
            if (!m_countDue.isActive())
                m_countDue.start();
        });
    });
    refresh();
}

void ScanStatus::refresh()
{
    const Dataset *dataset = m_workspace.current();
    const ScanState state = dataset && !dataset->needsMember() ? dataset->state() //
                                                               : ScanState::Ready;
    const bool interrupted = state == ScanState::Stopped || state == ScanState::Failed;
    m_scan->setVisible(state != ScanState::Ready && !interrupted);
    m_again->setVisible(interrupted);
    m_pause->setText(state == ScanState::Paused ? tr("Resume") : tr("Pause"));
    m_pause->setEnabled(state != ScanState::Opening);
    m_size->setText(dataset && dataset->source() ? sizeText() : QString());
}

QString ScanStatus::sizeText() const
{
    const Dataset &dataset = *m_workspace.current();
    QString rows = counted(dataset.rows(), tr("row"), tr("rows"));
    if (dataset.state() != ScanState::Ready && !dataset.source()->rowCount())
        rows = tr("%1 so far").arg(rows);
    QString size = withColumns(rows, dataset.schema()->size());
    if (!dataset.isPreview())
        return size;
    const RecipeModel &recipe = dataset.recipe();
    return (recipe.previewedRows() ? tr("Preview of step %1: %2") : tr("After step %1: %2"))
        .arg(QString::number(recipe.selected()), size);
}

} // namespace riffle

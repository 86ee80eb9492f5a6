#include "widgets/import/notices.h"

#include "core/wording.h"
#include "widgets/import/bad_rows_dialog.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "workspace/recipe/recipe_model.h"

#include <QVBoxLayout>

namespace riffle {

Notices::Notices(Dataset &dataset, JobQueue &jobs, QWidget *parent)
    : QWidget(parent)
    , m_dataset(dataset)
    , m_jobs(jobs)
    , m_layout(new QVBoxLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(4);
    for (const auto signal : {&Dataset::notesChanged, &Dataset::stateChanged,
                              &Dataset::surroundingsChanged, &Dataset::inputChanged})
        connect(&dataset, signal, this, &Notices::refresh);
    refresh();
}

void Notices::refresh()
{
    clearLayout(*m_layout);
    const auto &source = m_dataset.source();
    const bool mayNeedMember = !source && (m_dataset.isLookingAround() || m_dataset.needsMember());
    if (m_dataset.error() && !mayNeedMember) {
        Banner *banner = addBanner();
        banner->setClosable(false);
        banner->showError(*m_dataset.error());
    }
    if (m_dataset.state() == ScanState::Ready && source->badRowCount() > 0) {
        Banner *banner = addBanner();
        banner->setClosable(false);
        banner->showMessage(Banner::Tone::Warning,
                            tr("%1 set aside for not fitting the table.")
                                .arg(counted(source->badRowCount(), tr("row is"), tr("rows are"))));
        banner->addButton(tr("List them"),
                          [this, source] { (new BadRowsDialog(source, m_jobs, this))->show(); });
    }
    if (m_dataset.isPreview() && source)
        addPreviewMark();
    addNotes();
    setVisible(!m_layout->isEmpty());
}

Banner *Notices::addBanner()
{
    auto *banner = new Banner(this);
    m_layout->addWidget(banner);
    connect(banner, &Banner::fixChosen, &m_dataset, &Dataset::applyFix);
    return banner;
}

void Notices::addPreviewMark()
{
    RecipeModel &recipe = m_dataset.recipe();
    const auto rows = recipe.previewedRows();
    if (!rows)
        return;
    Banner *banner = addBanner();
    banner->setClosable(false);
    banner->showMessage(
        Banner::Tone::Note,
        tr("Preview of step %1, made from the first %2. Exports use all rows.")
            .arg(QString::number(recipe.selected()), counted(*rows, tr("row"), tr("rows"))));
    banner->addButton(tr("Use All Rows"), [&recipe] { recipe.previewAllRows(); });
}

void Notices::addNotes()
{
    constexpr qsizetype mostAtOnce = 2;
    QList<Note> notes = m_dataset.notes();
    notes.removeIf([this](const Note &note) { return m_dismissed.contains(note.text); });
    std::ranges::stable_partition(notes, [](const Note &note) { return !note.fixes.isEmpty(); });
    if (m_firstShown >= notes.size())
        m_firstShown = 0;

    Banner *last = nullptr;
    for (const Note &note : notes.mid(m_firstShown, mostAtOnce)) {
        last = addBanner();
        last->showNote(note);
        connect(last, &Banner::dismissed, this, [this, text = note.text] {
            m_dismissed << text;
            refresh();
        });
    }
    if (notes.size() > mostAtOnce) {
        const qsizetype after = notes.size() - m_firstShown - mostAtOnce;
        last->addButton(after > 0 ? tr("%1 more").arg(after) : tr("First notes"), [this] {
            m_firstShown += mostAtOnce;
            refresh();
        });
    }
}

} // namespace riffle

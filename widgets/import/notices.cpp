#include "widgets/import/notices.h"

#include "core/wording.h"
#include "widgets/import/bad_rows_dialog.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "workspace/recipe/recipe_model.h"

#include <QVBoxLayout>

namespace riffle {

namespace {

/// Notes with fixes come first, and short ones without any share a banner.
QList<Note> gathered(const QList<Note> &notes)
{
    constexpr qsizetype longestShared = 220;
    QList<Note> urgent;
    QList<Note> plain;
    for (const Note &note : notes) {
        if (!note.fixes.isEmpty())
            urgent << note;
        else if (!plain.isEmpty() && plain.back().text.size() + note.text.size() < longestShared)
            plain.back().text += u' ' + note.text;
        else
            plain << note;
    }
    return urgent + plain;
}

} // namespace

Notices::Notices(Dataset &dataset, Workspace &workspace, QWidget *parent)
    : QWidget(parent)
    , m_dataset(dataset)
    , m_workspace(workspace)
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
    if (m_dataset.error() && !mayNeedMember)
        addError();
    if (m_dataset.state() == ScanState::Ready && source->badRowCount() > 0) {
        Banner *banner = addBanner();
        banner->setClosable(false);
        banner->showMessage(Banner::Tone::Warning,
                            tr("%1 set aside for not fitting the table.")
                                .arg(counted(source->badRowCount(), tr("row is"), tr("rows are"))));
        banner->addButton(tr("List Them"), [this, source] {
            (new BadRowsDialog(source, m_workspace.jobs(), this))->show();
        });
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

void Notices::addError()
{
    Banner *banner = addBanner();
    banner->setClosable(false);
    banner->showError(*m_dataset.error());
    if (m_dataset.isHelpedByReloading(*m_dataset.error()))
        banner->addButton(tr("Reload"), [this] { m_dataset.reload(); });
    if (m_dataset.isPreview() && m_dataset.input().state() != ScanState::Failed) {
        const RecipeModel &recipe = m_dataset.recipe();
        const int row = recipe.selected();
        if (row > 0 && !stepKind(recipe.step(row).kind).settings.isEmpty())
            banner->addButton(tr("Edit Step %1…").arg(row), [this] { emit editStepRequested(); });
    } else if (const QStringList paths = m_dataset.spec().paths; paths.size() > 1) {
        banner->addButton(tr("Open Separately"), [this, paths] {
            for (const QString &path : paths)
                m_workspace.open({.spec = {{path}}});
            if (m_dataset.recipe().steps().isEmpty())
                m_workspace.close(&m_dataset);
        });
    }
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
    banner->addButton(tr("Use All Rows"), [&recipe] { recipe.preview(true); });
}

void Notices::addNotes()
{
    constexpr qsizetype mostAtOnce = 2;
    QList<Note> notes = m_dataset.notes();
    notes.removeIf([this](const Note &note) { return m_dismissed.contains(note.text); });
    notes = gathered(notes);
    if (m_firstShown >= notes.size())
        m_firstShown = 0;

    Banner *last = nullptr;
    for (const Note &note : notes.mid(m_firstShown, mostAtOnce)) {
        last = addBanner();
        last->showNote(note);
        connect(last, &Banner::dismissed, this, [this, text = note.text] {
            for (const Note &part : m_dataset.notes()) {
                if (text.contains(part.text))
                    m_dismissed << part.text;
            }
            refresh();
        });
    }
    if (notes.size() > mostAtOnce) {
        const qsizetype after = notes.size() - m_firstShown - mostAtOnce;
        last->addButton(after > 0 ? tr("More notes (%1)").arg(after) : tr("First notes"), [this] {
            m_firstShown += mostAtOnce;
            refresh();
        });
    }
}

} // namespace riffle

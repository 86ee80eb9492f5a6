#include "widgets/export/exports.h"

#include "core/wording.h"
#include "recipe/recipe_file.h"
#include "widgets/jobs/job_strip.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/statistics/shuffle_report_view.h"
#include "widgets/training/training_dialog.h"
#include "workspace/recipe/recipe_model.h"

#include <QFileInfo>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace riffle {

namespace {

/// " Of 120 rows read, 15 were filtered out and 5 set aside.", or nothing when none were.
template<typename Report>
QString rowsLeftOut(const Report &report)
{
    if (report.rowsFiltered + report.rowsSetAside == 0)
        return {};
    return tr(" Of %1 read, %2 were filtered out and %3 set aside.")
        .arg(counted(report.rowsRead, tr("row"), tr("rows")), grouped(report.rowsFiltered),
             grouped(report.rowsSetAside));
}

/// Those that the dataset's tab does not show already.
QList<Note> newNotes(QList<Note> notes, const Source &source)
{
    const QList<Note> known = source.notes();
    notes.removeIf(
        [&](const Note &note) { return std::ranges::count(known, note.text, &Note::text); });
    return notes;
}

void showInDialog(const QString &title, QWidget *content, QWidget *window)
{
    auto *dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    (new QVBoxLayout(dialog))->addWidget(content);
    dialog->resize(900, 480);
    dialog->show();
}

} // namespace

Exports::Exports(Workspace &workspace, JobStrip &strip, QWidget *window)
    : QObject(window)
    , m_workspace(workspace)
    , m_strip(strip)
    , m_window(window)
{
}

void Exports::exportForTraining()
{
    Dataset *dataset = m_workspace.current();
    auto *dialog = new TrainingDialog(*dataset, m_window);
    connect(dialog, &QDialog::accepted, dataset, [=, this] {
        start(*dataset, tr("Exporting %1").arg(dataset->title()),
              [this, write = dialog->writer()](Job &job) -> Delivery {
                  return [this, report = write(job)] { announce(report); };
              });
    });
    dialog->open();
}

void Exports::askAndWrite(ExportDialog::Order order)
{
    Dataset *dataset = m_workspace.current();
    if (!dataset || !dataset->input().source())
        return;
    auto *dialog = new ExportDialog(*dataset, order, m_window);
    connect(dialog, &QDialog::accepted, dataset, [=, this] {
        const Recipe recipe = dialog->recipe();
        const bool shuffles = order == ExportDialog::Order::Shuffled;
        if (!shuffles)
            dataset->recipe().setSeed(recipe.seed);
        auto work = [this, recipe, open = dataset->wholeInput(),
                     model = QPointer(&dataset->recipe())](Job &job) -> Delivery {
            return [this, model, report = runRecipe(recipe, open(job), job)] {
                if (model)
                    model->adoptRun(report.recipe);
                announce(report);
            };
        };
        start(*dataset, (shuffles ? tr("Shuffling %1") : tr("Exporting %1")).arg(dataset->title()),
              std::move(work));
    });
    dialog->open();
}

void Exports::start(Dataset &dataset, const QString &title, Work work)
{
    QueuedJob *job = m_workspace.jobs().add(title, this, std::move(work));
    connect(job, &QueuedJob::failed, this, [this, tab = QPointer(&dataset)](const Error &error) {
        Banner *banner = m_strip.addOutcome();
        banner->showError({error.place(), error.cause(),
                           tr("%1 Nothing was written.").arg(error.remedy()).trimmed(),
                           tab ? error.fixes() : QList<Fix>()});
        if (tab)
            connect(banner, &Banner::fixChosen, tab, &Dataset::applyFix);
        connect(banner, &Banner::fixChosen, banner, &QObject::deleteLater);
    });
}

void Exports::announce(const RunReport &report)
{
    const QString path = report.recipe.output.path;
    QString text =
        tr("Wrote %1 to %2.")
            .arg(counted(report.rowsWritten, tr("row"), tr("rows")), QFileInfo(path).fileName());
    if (report.shuffle)
        text += tr(" The seed was %1.").arg(report.recipe.seed);
    Banner *banner =
        announceWritten(text + rowsLeftOut(report), newNotes(report.notes, *report.source), path);
    if (report.shuffle)
        banner->addButton(tr("Report"), [this, report] { showReport(report); });
    banner->addButton(tr("Open"), [this, path] { m_workspace.open({.spec = {{path}}}); });
    if (!report.recipe.source.paths.isEmpty())
        banner->addButton(tr("Save Recipe…"), [this, report] { saveRecipeOf(report); });
}

void Exports::announce(const TrainingReport &report)
{
    const auto &[train, validation, test] = report.rowsWritten;
    const QString path = report.recipe.output.path;
    const QString text =
        tr("Wrote %1 training%2 and %3 test rows of %4 to %5.")
            .arg(grouped(train),
                 validation > 0 ? tr(", %1 validation").arg(grouped(validation)) : "",
                 grouped(test), counted(report.features, tr("feature"), tr("features")),
                 QFileInfo(path).fileName());
    announceWritten(text + rowsLeftOut(report), newNotes(report.notes, *report.inputs.front()),
                    path);
}

void Exports::showReport(const RunReport &report)
{
    showInDialog(tr("Shuffle of %1").arg(report.source->name()),
                 new ShuffleReportView(*report.shuffle, report.recipe.source.options.label),
                 m_window);
}

Banner *Exports::announceWritten(const QString &text, const QList<Note> &notes, const QString &path)
{
    constexpr qsizetype mostNotesInLine = 2;
    QStringList lines;
    for (const Note &note : notes)
        lines << note.text;
    Banner *banner = m_strip.addOutcome();
    if (lines.size() <= mostNotesInLine) {
        banner->showMessage(Banner::Tone::Success, (QStringList{text} + lines).join(u' '));
    } else {
        banner->showMessage(Banner::Tone::Success, text);
        banner->addButton(tr("%1 Notes").arg(lines.size()), [this, lines] {
            auto *notes = new QPlainTextEdit(lines.join(u"\n\n"));
            notes->setReadOnly(true);
            showInDialog(tr("Notes on the export"), notes, m_window);
        });
    }
    banner->addButton(tr("Show in Folder"), [path] { showInFolder(path); });
    return banner;
}

void Exports::saveRecipeOf(const RunReport &report)
{
    const QString path = askForRecipePath(m_window, report.recipe.output.path + ".recipe.json");
    if (path.isEmpty())
        return;
    m_workspace.jobs().add(tr("Saving the recipe"), this, [recipe = report.recipe, path](Job &) {
        saveRecipe(recipe, path, true);
        return Delivery();
    });
}

} // namespace riffle

#include "widgets/export/exports.h"

#include "core/wording.h"
#include "recipe/recipe_file.h"
#include "widgets/export/destination.h"
#include "widgets/jobs/job_strip.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/file_dialogs.h"
#include "widgets/statistics/shuffle_report_view.h"
#include "widgets/training/training_dialog.h"
#include "workspace/recipe/recipe_model.h"

#include <QFileInfo>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace riffle {

namespace {

constexpr QSize readingSize(900, 520);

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

TrainingReport writeAsPlanned(const TrainingTable &table, const TrainingPlan &plan, Job &job)
{
    return table.write(plan, plan.recipe.output.path, plan.recipe.output.options.overwrite, job);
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
        const TrainingPlan plan = dialog->plan();
        auto work = [this, table = dialog->table(), plan](Job &job) -> Delivery {
            return [this, report = writeAsPlanned(*table, plan, job)] { announce(report); };
        };
        // A new label has all rows checked again, which would slow the export if it came first.
        const auto adoptLabel = [dataset, before = dataset->label(),
                                 chosen = plan.labels.value(0)] {
            if (dataset->label() == before)
                dataset->setLabel(chosen);
        };
        connect(start(*dataset, tr("Exporting %1").arg(dataset->title()), std::move(work)),
                &QueuedJob::ended, dataset, adoptLabel);
    });
    dialog->open();
}

void Exports::exportToHdf5()
{
    Dataset &dataset = *m_workspace.current();
    const Recipe recipe = dataset.recipe().recipe();
    const TrainingChoices choices{recipe.steps,
                                  dataset.testPartner(),
                                  {.preset = "hdf5",
                                   .scale = "minmax",
                                   .shuffle = false,
                                   .knownLabels = {dataset.label()},
                                   .leaking = dataset.leftOut()}};
    auto work = [this, recipe, choices, open = dataset.wholeInput(),
                 path = unusedPath(stemForAllParts(dataset, {}), ".h5")](Job &job) -> Delivery {
        const TrainingTable table(recipe, open(job), choices.test, job);
        TrainingPlan plan = table.plan(choices.options, job);
        plan.recipe.output.path = path;
        return [this, plan, choices, report = writeAsPlanned(table, plan, job)] {
            announce(report)->addButton(
                copyCommandButton([=] { return commandToPrepare(plan, choices); }));
        };
    };
    start(dataset, tr("Exporting %1").arg(dataset.title()), std::move(work));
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

QueuedJob *Exports::start(Dataset &dataset, const QString &title, Work work)
{
    m_strip.dismissSuccesses();
    QueuedJob *job = m_workspace.jobs().add(title, this, std::move(work));
    connect(job, &QueuedJob::cancelled, this, [this, title] {
        m_strip.addOutcome()->showMessage(Banner::Tone::Note,
                                          tr("%1 was cancelled. Nothing was written.").arg(title));
    });
    connect(job, &QueuedJob::failed, this, [this, tab = QPointer(&dataset)](const Error &error) {
        Banner *banner = m_strip.addOutcome();
        banner->showError({error.place(), error.cause(),
                           tr("%1 Nothing was written.").arg(error.remedy()).trimmed(),
                           tab ? error.fixes() : QList<Fix>()});
        if (tab)
            connect(banner, &Banner::fixChosen, tab, &Dataset::applyFix);
        connect(banner, &Banner::fixChosen, banner, &QObject::deleteLater);
        if (tab && tab->isHelpedByReloading(error)) {
            banner->addButton(tr("Reload"), [tab, banner] {
                if (tab)
                    tab->reload();
                banner->deleteLater();
            });
        }
    });
    return job;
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

Banner *Exports::announce(const TrainingReport &report)
{
    const auto &[train, validation, test] = report.rowsWritten;
    const QString path = report.recipe.output.path;
    const QString text =
        tr("Wrote %1 training%2 and %3 test rows of %4 to %5.")
            .arg(grouped(train),
                 validation > 0 ? tr(", %1 validation").arg(grouped(validation)) : "",
                 grouped(test), counted(report.features, tr("feature"), tr("features")),
                 QFileInfo(path).fileName());
    return announceWritten(text + rowsLeftOut(report),
                           newNotes(report.notes, *report.inputs.front()), path);
}

void Exports::showReport(const RunReport &report)
{
    showInDialog(tr("Shuffle of %1").arg(report.source->name()),
                 new ShuffleReportView(*report.shuffle, report.recipe.source.options.label),
                 m_window, readingSize);
}

Banner *Exports::announceWritten(const QString &text, const QList<Note> &notes, const QString &path)
{
    constexpr qsizetype mostNotesInLine = 2;
    QStringList lines;
    for (const Note &note : notes)
        lines << note.text;
    Banner *banner = m_strip.addOutcome();
    if (lines.size() <= mostNotesInLine) {
        banner->showWritten((QStringList{text} + lines).join(u' '), path);
    } else {
        banner->showWritten(text, path);
        banner->addButton(tr("%1 Notes").arg(lines.size()), [this, lines] {
            auto *notes = new QPlainTextEdit(lines.join(u"\n\n"));
            notes->setReadOnly(true);
            showInDialog(tr("Notes on the Export"), notes, m_window, readingSize);
        });
    }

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

#include "widgets/cluster/cluster_dialog.h"

#include "cluster/coverage.h"
#include "cluster/job_folder.h"
#include "commands/job_commands.h"
#include "widgets/export/destination.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "workspace/job_queue.h"
#include "workspace/recipe/recipe_model.h"

#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace riffle {

namespace {

Destination *namedDestination(const QString &stem, const QString &name)
{
    auto *destination = new Destination(stem);
    destination->findChild<QLineEdit *>()->setAccessibleName(name);
    return destination;
}

} // namespace

ClusterDialog::ClusterDialog(const Dataset &dataset, JobQueue &jobs, QWidget *parent)
    : QDialog(parent)
    , m_recipe(dataset.recipe().recipe())
    , m_jobs(jobs)
    , m_choices(new QWidget)
    , m_banner(new Banner(this))
    , m_format(new QComboBox)
    , m_result(namedDestination(suggestedStem(dataset, "-ready"), tr("Result folder")))
    , m_folder(namedDestination(suggestedStem(dataset, "-job"), tr("Job folder")))
    , m_export(primaryButton(tr("Export")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export %1 for a Cluster").arg(dataset.title()));
    setMinimumWidth(600);
    m_banner->setClosable(false);
    for (const Format &format : formats()) {
        if (format.write)
            m_format->addItem(tr("%1 (.%2)").arg(format.title, format.endings[0]), format.name);
    }
    m_format->setCurrentIndex(m_format->findData("csv"));

    QLabel *caption =
        captionLabel(tr("Saves the recipe as a job for Apache Spark, which its submit.sh starts. "
                        "The result is a folder of parts. Every machine of the cluster needs "
                        "riffle-cli, and must see the data and the result under the same paths."));
    caption->setWordWrap(true);
    auto *form = new QFormLayout;
    addField(*form, tr("Result &format"), m_format);
    addField(*form, tr("&Result folder"), m_result);
    addField(*form, tr("&Job folder"), m_folder);
    auto *choices = new QVBoxLayout(m_choices);
    choices->setContentsMargins({});
    choices->setSpacing(12);
    choices->addWidget(caption);
    choices->addLayout(form);
    choices->addStretch();
    choices->addLayout(dialogButtons(*this, m_export, [this] {
        return commandToExportForCluster(recipe(), m_folder->path(), m_folder->replaces());
    }));
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addWidget(m_banner);
    layout->addWidget(m_choices);

    connect(m_format, &QComboBox::currentIndexChanged, this, &ClusterDialog::followFormat);
    connect(m_result, &Destination::changed, this, &ClusterDialog::check);
    connect(m_folder, &Destination::changed, this, &ClusterDialog::check);
    connect(m_result, &Destination::endingChosen, this, [this](const QString &ending) {
        if (const int index = m_format->findData(ending); index >= 0)
            m_format->setCurrentIndex(index);
    });
    followFormat();
    m_folder->setEnding({});
}

void ClusterDialog::accept()
{
    m_export->setEnabled(false);
    const auto write = [this, recipe = recipe(), folder = m_folder->path(),
                        overwrite = m_folder->replaces()](Job &) -> Delivery {
        exportForCluster(recipe, folder, overwrite);
        return [this, folder] { showSubmitLine(folder); };
    };
    connect(m_jobs.add(tr("Exporting for a cluster"), this, write), &QueuedJob::failed, this,
            [this](const Error &error) {
                m_banner->showError(error);
                m_export->setEnabled(true);
            });
}

Recipe ClusterDialog::recipe() const
{
    Recipe recipe = m_recipe;
    recipe.output = {.path = m_result->path(), .format = m_format->currentData().toString()};
    return recipe;
}

void ClusterDialog::followFormat()
{
    m_result->setEnding(u'.' + formatForOutput({}, m_format->currentData().toString()).endings[0]);
}

void ClusterDialog::check()
{
    try {
        requireClusterRecipe(recipe());
        m_banner->hide();
        if (m_result->replaces()) {
            m_banner->showMessage(
                Banner::Tone::Warning,
                tr("To replace the result, add --force when you submit the job."));
        }
        m_export->setEnabled(!m_folder->path().isEmpty());
    } catch (const Error &error) {
        m_banner->showError(error);
        m_export->setEnabled(false);
    }
}

void ClusterDialog::showSubmitLine(const QString &folder)
{
    const QString line = submitLine(folder);
    m_choices->hide();
    m_banner->showMessage(Banner::Tone::Success,
                          tr("The job is saved. Submit it with this line, and add your cluster’s "
                             "options, such as --master, after its first word."));
    auto *text = new QPlainTextEdit(line);
    text->setReadOnly(true);
    text->setAccessibleName(tr("Submit line"));
    text->setFixedHeight(4 * text->fontMetrics().lineSpacing() + 16);
    auto *reveal = new QPushButton(tr("Show in Folder"));
    auto *close = new QPushButton(tr("Close"));
    QPushButton *copy = primaryButton(tr("Copy Line"));
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(reveal);
    buttons->addStretch();
    buttons->addWidget(close);
    buttons->addWidget(copy);
    auto *column = static_cast<QVBoxLayout *>(layout());
    column->addWidget(text);
    column->addLayout(buttons);
    copy->setDefault(true);
    copy->setFocus();

    connect(reveal, &QPushButton::clicked, this, [folder] { showInFolder(folder + "/submit.sh"); });
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this, line] {
        QGuiApplication::clipboard()->setText(line);
        QDialog::accept();
    });
}

} // namespace riffle

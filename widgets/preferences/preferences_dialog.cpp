#include "widgets/preferences/preferences_dialog.h"

#include "core/wording.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/theme.h"
#include "widgets/preferences/folder_field.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>
#include <QThread>

namespace riffle {

namespace {

constexpr double bytesInGiB = 1024.0 * MiB;

QWidget *rowOf(std::initializer_list<QWidget *> parts, QWidget *stretched)
{
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (QWidget *part : parts)
        layout->addWidget(part, part == stretched ? 1 : 0);
    row->setFocusProxy(*parts.begin());
    return row;
}

QPushButton *sideButton(const QString &text)
{
    auto *button = new QPushButton(text);
    button->setAutoDefault(false);
    return button;
}

/// A choice of the command line holds for this run, until the user changes that preference.
Resources withChanges(Resources running, const Resources &before, const Resources &after)
{
    if (after.memory != before.memory)
        running.memory = after.memory;
    if (after.spillFolder != before.spillFolder)
        running.spillFolder = after.spillFolder;
    running.threads = after.threads;
    return running;
}

} // namespace

PreferencesDialog::PreferencesDialog(Workspace &workspace, LibraryAccess &library, QWidget *parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_form(new QFormLayout)
    , m_memory(new QSpinBox)
    , m_threads(new QSpinBox)
    , m_spillFolder(
          new FolderField(tr("Temporary files"), m_stored.resources.spillFolder, cacheFolder()))
    , m_exportFolder(new FolderField(tr("Exports"), m_stored.exportFolder, tr("Beside the input")))
    , m_cacheLimit(new QDoubleSpinBox)
    , m_theme(new QComboBox)
    , m_problem(new Banner(this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Preferences"));
    setMinimumWidth(620);
    m_memory->setRange(int(Preferences::leastMemory / MiB), 1 << 24);
    m_memory->setSingleStep(64);
    m_memory->setSuffix(tr(" MiB"));
    m_memory->setGroupSeparatorShown(true);
    m_memory->setValue(int(m_stored.resources.memory / MiB));
    m_threads->setRange(0, 1024);
    m_threads->setSpecialValueText(tr("One for each core (%1)").arg(QThread::idealThreadCount()));
    m_threads->setValue(int(m_stored.resources.threads));
    m_theme->addItems({tr("As the system"), tr("Light"), tr("Dark")}); // As in theme::Scheme.
    m_theme->setCurrentIndex(int(theme::storedScheme()));

    m_form->setVerticalSpacing(3);
    addExplained(tr("&Memory"), m_memory,
                 tr("For all tabs and jobs together. Tables of any size work in any amount."));
    addExplained(tr("&Threads"), m_threads,
                 tr("Fewer leave more of the computer to other programs."));
    addExplained(tr("Tem&porary files"), m_spillFolder,
                 tr("Where rows wait that memory cannot hold. Choose a disk with room."));
    addExplained(tr("&Exports"), m_exportFolder, tr("The folder that exports suggest."));
    addExplained(tr("&Library"), makeLibraryRow(library),
                 tr("Where downloaded datasets are kept."));
    addExplained(tr("&Cache limit"), makeCacheRow(),
                 tr("Statistics, the sample, and unpacked copies of open compressed files."));
    addField(*m_form, tr("T&heme"), m_theme);

    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addLayout(m_form);
    layout->addWidget(m_problem);
    layout->addStretch();
    layout->addLayout(dialogButtons(*this, primaryButton(tr("OK"))));

    connect(m_theme, &QComboBox::currentIndexChanged, this,
            [](int scheme) { theme::apply(theme::Scheme(scheme)); });
    connect(this, &QDialog::rejected, this, [] { theme::apply(theme::storedScheme()); });
}

void PreferencesDialog::accept()
{
    Preferences preferences = chosen();
    for (const QString &folder : {preferences.resources.spillFolder, preferences.exportFolder}) {
        if (const QFileInfo info(folder);
            !folder.isEmpty() && !(info.isDir() && info.isWritable())) {
            return m_problem->showError({{.file = folder},
                                         tr("This is no folder that you can write to."),
                                         tr("Choose another, or leave the field empty.")});
        }
    }
    preferences.store();
    preferences.resources = withChanges(resources(), m_stored.resources, preferences.resources);
    preferences.apply();
    m_workspace.trimCacheTo(preferences.cacheLimit);
    theme::storeScheme(theme::Scheme(m_theme->currentIndex()));
    QDialog::accept();
}

void PreferencesDialog::addExplained(const QString &label, QWidget *field,
                                     const QString &explanation)
{
    QLabel *caption = captionLabel(explanation);
    caption->setFont(theme::font(0.9));
    caption->setContentsMargins(2, 0, 0, theme::spacing);
    addField(*m_form, label, field);
    m_form->addRow(QString(), caption);
}

QWidget *PreferencesDialog::makeLibraryRow(LibraryAccess &library)
{
    auto *folder = new QLineEdit(Library().folder());
    folder->setAccessibleName(tr("Library"));
    folder->setReadOnly(true);
    QPushButton *move = sideButton(tr("Move…"));
    connect(move, &QPushButton::clicked, this, [this, folder, &library] {
        const QString target = QFileDialog::getExistingDirectory(
            this, tr("Move the Library to an Empty Folder"), folder->text());
        if (!target.isEmpty())
            library.moveTo(target);
    });
    connect(&library, &LibraryAccess::changed, folder,
            [folder] { folder->setText(Library().folder()); });
    connect(&library, &LibraryAccess::failed, m_problem, &Banner::showError);
    return rowOf({folder, move}, folder);
}

QWidget *PreferencesDialog::makeCacheRow()
{
    m_cacheLimit->setAccessibleName(tr("Cache limit"));
    m_cacheLimit->setRange(0, 100'000);
    m_cacheLimit->setDecimals(1);
    m_cacheLimit->setSuffix(tr(" GiB"));
    m_cacheLimit->setValue(double(m_stored.cacheLimit) / bytesInGiB);
    QLabel *size = plainLabel();
    QPushButton *clear = sideButton(tr("Clear"));
    clear->setToolTip(tr("Delete all that open tabs are not using"));
    connect(clear, &QPushButton::clicked, this, [this] { m_workspace.trimCacheTo(0); });
    connect(&m_workspace, &Workspace::cacheTrimmed, size, [size](quint64 bytes) {
        size->setText(bytes == 0 ? tr("The cache is empty.")
                                 : tr("The cache holds %1.").arg(byteSize(bytes)));
    });
    m_workspace.trimCacheTo(cacheLimit());
    return rowOf({m_cacheLimit, size, clear}, size);
}

Preferences PreferencesDialog::chosen() const
{
    return {.resources = {.memory = std::size_t(m_memory->value()) * MiB,
                          .threads = std::size_t(m_threads->value()),
                          .spillFolder = m_spillFolder->folder()},
            .exportFolder = m_exportFolder->folder(),
            .cacheLimit = std::uint64_t(m_cacheLimit->value() * bytesInGiB)};
}

} // namespace riffle

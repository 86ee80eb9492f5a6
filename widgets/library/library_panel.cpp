#include "widgets/library/library_panel.h"

#include "commands/job_commands.h"
#include "core/wording.h"
#include "widgets/library/dataset_card.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"
#include "widgets/parts/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMessageBox>
#include <QSplitter>

namespace riffle {

LibraryPanel::LibraryPanel(const Workspace &workspace, LibraryAccess &library)
    : m_library(library)
    , m_search(new QLineEdit)
    , m_banner(new Banner)
    , m_accept(new QPushButton(tr("Use It Anyway")))
    , m_list(new DatasetList)
    , m_nothingFound(captionLabel())
    , m_online(new QPushButton)
    , m_copyCommand(copyCommandButton(
          [this] { return commandToFetch(entryForUrl(QUrl(m_search->text().trimmed()))); }))
    , m_card(new DatasetCard)
{
    setFocusProxy(m_search);
    m_search->setPlaceholderText(tr("Name, id or web address"));
    m_search->setAccessibleName(tr("Search datasets"));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(theme::icon("search", theme::mutedText), QLineEdit::LeadingPosition);
    m_search->installEventFilter(this);
    m_nothingFound->setWordWrap(true);

    auto *top = new QVBoxLayout;
    top->setContentsMargins(theme::spacing, theme::spacing, theme::spacing, 0);
    top->addWidget(m_search);
    top->addWidget(m_nothingFound);
    top->addWidget(m_online);
    top->addWidget(m_copyCommand);
    top->addWidget(m_banner);
    top->addWidget(m_accept); // Inside the banner, it would widen the panel.
    m_accept->hide();
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_list);
    splitter->addWidget(m_card);
    splitter->setSizes({400, 500});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(splitter, 1);

    connect(m_search, &QLineEdit::textChanged, this, &LibraryPanel::fillList);
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { m_list->isEmpty() ? m_online->click() : openCurrent(); });
    connect(m_online, &QPushButton::clicked, this, [this] {
        clearMessage();
        const QString text = m_search->text().trimmed();
        isWebAddress(text) ? download(text) : m_library.searchOnline();
    });
    connect(m_banner, &Banner::dismissed, this, &LibraryPanel::clearMessage);
    connect(m_accept, &QPushButton::clicked, this, [this] {
        clearMessage();
        m_library.fetchAndOpen(m_changed, {.acceptChanged = true});
    });
    connect(m_list, &DatasetList::currentDatasetChanged, this, &LibraryPanel::showCurrent);
    connect(m_list, &DatasetList::currentDatasetChosen, this, &LibraryPanel::openCurrent);
    connect(m_card, &DatasetCard::openRequested, this, &LibraryPanel::openCurrent);
    connect(m_card, &DatasetCard::removalRequested, this, &LibraryPanel::askToRemove);
    connect(m_card, &DatasetCard::lookUpRequested, this,
            [this] { m_library.lookUp(m_list->current()->entry.uciId); });
    connect(&workspace, &Workspace::recentChanged, this, &LibraryPanel::fillList,
            Qt::QueuedConnection);
    connect(&m_library, &LibraryAccess::changed, this, &LibraryPanel::fillList,
            Qt::QueuedConnection);
    connect(&m_library, &LibraryAccess::failed, this, &LibraryPanel::showError);
    connect(&m_library, &LibraryAccess::checksumDiffered, this, &LibraryPanel::askAboutChecksum);
    fillList();
}

bool LibraryPanel::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent *>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down)
            return QCoreApplication::sendEvent(m_list, event);
    }
    return QWidget::eventFilter(watched, event);
}

void LibraryPanel::changeEvent(QEvent *event)
{
    // Meanwhile another copy of Riffle may have changed the library.
    if (event->type() == QEvent::ActivationChange && isActiveWindow())
        m_library.refresh();
    QWidget::changeEvent(event);
}

void LibraryPanel::fillList()
{
    const QString text = m_search->text().trimmed();
    m_list->fill(text, m_library.stored(), m_library.available());

    const bool address = isWebAddress(text);
    const bool searching = m_library.isSearching();
    m_online->setText(address     ? tr("Download from this address")
                      : searching ? tr("Asking UCI…")
                                  : tr("Search all of UCI online"));
    m_copyCommand->setVisible(address);
    m_online->setEnabled(address || !searching);
    m_online->setVisible(address || !m_library.knowsAllOfUci());
    m_nothingFound->setText(m_library.knowsAllOfUci() ? tr("No dataset matches.")
                                                      : tr("No built-in dataset matches."));
    m_nothingFound->setVisible(m_list->isEmpty() && !address);
}

void LibraryPanel::showCurrent()
{
    std::optional<ListedDataset> line = m_list->current();
    m_card->setVisible(line && !line->isRecent());
    if (!line || line->isRecent())
        return;
    // Only an online search lists a dataset with no page, so the user has asked for the network.
    if (line->entry.page.isEmpty())
        m_library.lookUpSoon(line->entry.uciId);
    line->entry = m_library.bestDescription(line->entry);
    m_card->describe(*line, m_library.isDownloading(line->entry.key));
}

void LibraryPanel::openCurrent()
{
    const std::optional<ListedDataset> line = m_list->current();
    if (!line)
        return;
    clearMessage();
    if (line->table)
        m_library.open(*line->table);
    else
        m_library.fetchAndOpen(line->entry);
}

void LibraryPanel::download(const QString &address)
{
    try {
        m_library.fetchAndOpen(entryForUrl(QUrl(address)));
        m_search->clear();
    } catch (const Error &error) {
        showError(error);
    }
}

void LibraryPanel::clearMessage()
{
    m_banner->hide();
    m_accept->hide();
}

void LibraryPanel::showError(const Error &error)
{
    clearMessage();
    m_banner->showError(error);
}

void LibraryPanel::askAboutChecksum(const CatalogueEntry &entry, const Error &error)
{
    m_banner->showMessage(Banner::Tone::Warning,
                          entry.name + ": " + error.cause() + u' ' + error.remedy());
    m_changed = entry;
    m_accept->show();
}

void LibraryPanel::askToRemove()
{
    const StoredDataset dataset = *m_list->current()->stored;
    auto *question = new QMessageBox(QMessageBox::Question, tr("Remove dataset"),
                                     tr("Delete the downloaded files of “%1” (%2)?")
                                         .arg(dataset.entry.name, byteSize(dataset.size())),
                                     QMessageBox::Cancel, this);
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question->addButton(tr("Remove"), QMessageBox::DestructiveRole), &QPushButton::clicked,
            this, [this, dataset] { m_library.remove(dataset); });
    question->open();
}

} // namespace riffle

#include "widgets/import/archive_page.h"

#include "core/wording.h"
#include "storage/archive.h"
#include "storage/open_input.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QFileDialog>
#include <QFontDatabase>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace riffle {

namespace {

/// An item's place among the members; unset for a folder.
constexpr int memberRole = Qt::UserRole;

void collectMembers(const QTreeWidgetItem &item, QList<int> &places)
{
    if (const QVariant place = item.data(0, memberRole); place.isValid())
        places << place.toInt();
    for (int child = 0; child < item.childCount(); ++child)
        collectMembers(*item.child(child), places);
}

QStringList extractMembers(const QString &path, const QStringList &members, const QString &folder,
                           Job &job)
{
    const auto archive = Archive::open(openFile(path, job), job);
    if (!archive)
        throw Error({.file = path}, tr("This is no archive."), tr("Open a table and export it."));
    return archive->extract(members, folder, false, job);
}

} // namespace

ArchivePage::ArchivePage(Dataset &dataset, Workspace &workspace)
    : Page(dataset, workspace)
    , m_path(dataset.spec().paths.value(0))
    , m_members(dataset.members())
    , m_banner(new Banner(this))
    , m_tree(new QTreeWidget)
    , m_text(new QPlainTextEdit)
    , m_open(primaryButton(tr("Open Table")))
{
    m_tree->setAccessibleName(tr("Members"));
    m_tree->setHeaderLabels({tr("Name"), tr("Size")});
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setUniformRowHeights(true);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->setColumnWidth(1, 80);
    m_text->setAccessibleName(tr("Text of the member"));
    m_text->setReadOnly(true);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto *splitter = new QSplitter;
    splitter->addWidget(m_tree);
    splitter->addWidget(m_text);
    splitter->setSizes({300, 550});

    auto *extractSome = new QPushButton(tr("Extract…"));
    auto *extractAll = new QPushButton(tr("Extract All…"));
    auto *buttons = new QHBoxLayout;
    for (QPushButton *button : {m_open, extractSome, extractAll})
        buttons->addWidget(button);
    buttons->addStretch();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme::spacing, theme::spacing, theme::spacing, theme::spacing);
    layout->addWidget(m_banner);
    layout->addWidget(splitter, 1);
    layout->addLayout(buttons);
    setFocusProxy(m_tree);

    connect(m_tree, &QTreeWidget::currentItemChanged, this, &ArchivePage::showCurrent);
    connect(m_tree, &QTreeWidget::itemActivated, this, [this] {
        if (currentMember() && currentMember()->kind == SourceMember::Kind::Table)
            openCurrent();
    });
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this,
            [=, this] { extractSome->setEnabled(!m_tree->selectedItems().isEmpty()); });
    connect(m_open, &QPushButton::clicked, this, &ArchivePage::openCurrent);
    connect(extractSome, &QPushButton::clicked, this, [this] { extract(false); });
    connect(extractAll, &QPushButton::clicked, this, [this] { extract(true); });
    fillTree();
    if (dataset.needsMember())
        m_banner->showMessage(Banner::Tone::Note,
                              tr("This file holds several tables. Choose one."));
}

void ArchivePage::fillTree()
{
    const std::array icons{theme::icon("table", theme::accent), theme::icon("document"),
                           theme::icon("file", theme::mutedText)};
    QHash<QString, QTreeWidgetItem *> folders{{QString(), m_tree->invisibleRootItem()}};
    const std::function<QTreeWidgetItem *(const QString &)> itemFor = [&](const QString &path) {
        const QString above = path.section(u'/', 0, -2);
        if (!folders.contains(above)) {
            QTreeWidgetItem *folder = itemFor(above);
            folder->setIcon(0, theme::icon("folder"));
            folder->setExpanded(folders.size() < 20);
            folders[above] = folder;
        }
        return new QTreeWidgetItem(folders[above], {path.section(u'/', -1)});
    };
    // Beside a table that is open already, the documentation is what one comes for.
    const auto wanted =
        dataset().needsMember() ? SourceMember::Kind::Table : SourceMember::Kind::Documentation;
    QTreeWidgetItem *first = nullptr;
    for (int place = 0; place < m_members.size(); ++place) {
        const SourceMember &member = m_members[place];
        QTreeWidgetItem *item = itemFor(member.name);
        item->setData(0, memberRole, place);
        item->setIcon(0, icons.at(std::size_t(member.kind)));
        item->setText(1, member.size ? byteSize(*member.size) : QString());
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        if (!first && member.kind == wanted)
            first = item;
    }
    m_tree->setCurrentItem(first ? first : m_tree->topLevelItem(0));
}

const SourceMember *ArchivePage::currentMember() const
{
    const QVariant place = m_tree->currentIndex().siblingAtColumn(0).data(memberRole);
    return place.isValid() ? &m_members[place.toInt()] : nullptr;
}

void ArchivePage::showCurrent()
{
    const SourceMember *member = currentMember();
    m_open->setEnabled(member);
    // What was taken for prose may be a table after all.
    m_open->setText(!member || member->kind == SourceMember::Kind::Table ? tr("Open Table")
                                                                         : tr("Try as a Table"));
    m_reading.drop();
    m_text->clear();
    const auto showNoText = [this](const auto &...) {
        m_text->setPlaceholderText(tr("There is no text to show."));
    };
    if (!member || member->kind == SourceMember::Kind::Other)
        return showNoText();
    const bool isTable = member->kind == SourceMember::Kind::Table;
    m_text->setPlaceholderText({});
    m_text->setLineWrapMode(isTable ? QPlainTextEdit::NoWrap : QPlainTextEdit::WidgetWidth);
    auto work = [=, this, path = m_path, name = member->name](Job &job) -> Delivery {
        constexpr qsizetype tableExcerpt = 20'000;
        const QString text = readDocumentation(path, name, job);
        if (text.contains(QChar(0)))
            return showNoText;
        return [this, shown = isTable ? text.left(tableExcerpt) : text] {
            m_text->setPlainText(shown);
        };
    };
    m_reading.start(std::move(work), {.failed = showNoText}, 1);
}

void ArchivePage::openCurrent()
{
    const SourceMember *member = currentMember();
    if (!member)
        return;
    workspace().open({.spec = {{m_path}, {.member = member->name}}});
    if (dataset().needsMember())
        workspace().close(&dataset());
}

void ArchivePage::extract(bool all)
{
    QList<int> places;
    for (const QTreeWidgetItem *item : all ? QList<QTreeWidgetItem *>() : m_tree->selectedItems())
        collectMembers(*item, places);
    QStringList names;
    for (const int place : places)
        names << m_members[place].name;
    names.removeDuplicates();
    const QString folder = QFileDialog::getExistingDirectory(this, tr("Extract to"));
    if (folder.isEmpty())
        return;
    auto work = [this, path = m_path, names, folder](Job &job) -> Delivery {
        return [this, folder, files = extractMembers(path, names, folder, job)] {
            m_banner->showWritten(
                tr("Extracted %1 to %2.")
                    .arg(counted(std::uint64_t(files.size()), tr("file"), tr("files")), folder),
                folder);
        };
    };
    workspace().jobs().add(tr("Extracting %1").arg(QFileInfo(m_path).fileName()), this,
                           std::move(work));
}

} // namespace riffle

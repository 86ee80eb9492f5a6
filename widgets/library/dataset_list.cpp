#include "widgets/library/dataset_list.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "workspace/settings/remembered.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QScrollBar>

namespace riffle {

DatasetList::DatasetList(QWidget *parent)
    : QTreeWidget(parent)
{
    setAccessibleName(tr("Datasets"));
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(14);
    connect(this, &QTreeWidget::currentItemChanged, this, &DatasetList::currentDatasetChanged);
    connect(this, &QTreeWidget::itemDoubleClicked, this, &DatasetList::currentDatasetChosen);
}

void DatasetList::fill(const QString &text, const QList<StoredDataset> &stored,
                       const QList<CatalogueEntry> &available)
{
    const std::optional<ListedDataset> was = current();
    const int scrolled = verticalScrollBar()->value();
    QSet<QString> folded;
    for (int index = 0; index < topLevelItemCount(); ++index) {
        if (!topLevelItem(index)->isExpanded() && text.isEmpty())
            folded.insert(topLevelItem(index)->text(0));
    }

    QSignalBlocker quiet(this);
    clear();
    m_lines.clear();
    addRecent(text);
    QSet<QString> storedKeys;
    for (const StoredDataset &dataset : stored) {
        storedKeys.insert(dataset.entry.key);
        if (dataset.entry.matches(text))
            addStored(dataset);
    }
    for (const bool images : {true, false}) {
        for (const CatalogueEntry &entry : matching(available, text)) {
            if ((entry.uciId == 0) == images && !storedKeys.contains(entry.key))
                addLine(group(images ? tr("Images") : tr("UCI")), entry.name, "download", {entry});
        }
    }
    for (int index = 0; index < topLevelItemCount(); ++index)
        topLevelItem(index)->setExpanded(!folded.contains(topLevelItem(index)->text(0)));
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    if (QTreeWidgetItem *best = bestLine(text, was)) {
        best->setExpanded(true);
        setCurrentItem(best);
    }
    quiet.unblock();
    emit currentDatasetChanged();
}

std::optional<ListedDataset> DatasetList::current() const
{
    for (const auto &[item, line] : m_lines) {
        if (item == currentItem())
            return line;
    }
    return std::nullopt;
}

// Some styles "activate" a line on a single click, which must never start a download.
void DatasetList::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit currentDatasetChosen();
    else
        QTreeWidget::keyPressEvent(event);
}

void DatasetList::addRecent(const QString &text)
{
    constexpr qsizetype mostShown = 5;
    for (const SourceSpec &spec : recentTables().mid(0, mostShown)) {
        const QString path = spec.paths.value(0);
        const QString &member = spec.options.member;
        const QString name = QFileInfo(member.isEmpty() ? path : member).fileName();
        if (name.contains(text, Qt::CaseInsensitive)) {
            addLine(group(tr("Recent")), name, "file", {.table = KnownTable{{}, spec}})
                ->setToolTip(0, plainToolTip(path));
        }
    }
}

void DatasetList::addStored(const StoredDataset &dataset)
{
    const CatalogueEntry &entry = dataset.entry;
    QTreeWidgetItem *item =
        addLine(group(tr("Downloaded")), entry.name, "library", {entry, dataset});
    for (const CatalogueTable &table : entry.tables) {
        if (!table.title.isEmpty())
            addLine(item, table.title, "table", {entry, dataset, dataset.table(table)});
    }
}

QTreeWidgetItem *DatasetList::group(const QString &title)
{
    if (QTreeWidgetItem *last = topLevelItem(topLevelItemCount() - 1);
        last && last->text(0) == title)
        return last;
    auto *item = new QTreeWidgetItem(this, {title});
    item->setFont(0, theme::font(1, QFont::DemiBold));
    item->setSizeHint(0, {0, fontMetrics().height() + theme::spacing});
    return item;
}

QTreeWidgetItem *DatasetList::addLine(QTreeWidgetItem *parent, const QString &text,
                                      const QString &icon, ListedDataset line)
{
    auto *item = new QTreeWidgetItem(parent, {text});
    item->setIcon(0, theme::icon(icon, theme::mutedText));
    item->setToolTip(0, plainToolTip(text));
    item->setSizeHint(0, {0, fontMetrics().height() + theme::spacing - 2});
    m_lines.append({item, std::move(line)});
    return item;
}

QTreeWidgetItem *DatasetList::bestLine(const QString &text,
                                       const std::optional<ListedDataset> &was) const
{
    const auto merit = [&](const ListedDataset &line) {
        if (line.isRecent() || line.table)
            return 0;
        if (line.entry.isCalled(text))
            return 3;
        return was && was->entry.key == line.entry.key ? 2 : int(!text.isEmpty());
    };
    const auto best =
        std::ranges::max_element(m_lines, {}, [&](const auto &line) { return merit(line.second); });
    return best == m_lines.end() || merit(best->second) == 0 ? nullptr : best->first;
}

} // namespace riffle

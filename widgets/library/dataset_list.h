#pragma once

#include "library/stored_dataset.h"

#include <QTreeWidget>

namespace riffle {

/// What a line of the list stands for: a dataset, one of its tables, or a recent table.
struct ListedDataset
{
    CatalogueEntry entry{}; ///< Without a key for a recent table.
    std::optional<StoredDataset> stored{};
    std::optional<KnownTable> table{};

    bool isRecent() const { return entry.key.isEmpty(); }
};

/// Datasets in groups: recent, downloaded, images, and UCI.
class DatasetList : public QTreeWidget
{
    Q_OBJECT

public:
    explicit DatasetList(QWidget *parent = nullptr);

    /// Shows those that match the text. The current dataset stays so if it is among them; else
    /// the best match becomes current.
    void fill(const QString &text, const QList<StoredDataset> &stored,
              const QList<CatalogueEntry> &available);
    std::optional<ListedDataset> current() const;
    bool isEmpty() const { return m_lines.isEmpty(); }

signals:
    void currentDatasetChanged();
    /// By a double click or the Enter key.
    void currentDatasetChosen();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void addRecent(const QString &text);
    void addStored(const StoredDataset &dataset);
    QTreeWidgetItem *group(const QString &title);
    QTreeWidgetItem *addLine(QTreeWidgetItem *parent, const QString &text, const QString &icon,
                             ListedDataset line);
    QTreeWidgetItem *bestLine(const QString &text, const std::optional<ListedDataset> &was) const;

    QList<std::pair<QTreeWidgetItem *, ListedDataset>> m_lines;
};

} // namespace riffle

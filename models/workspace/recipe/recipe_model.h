#pragma once

#include "recipe/variation.h"
#include "workspace/live_table.h"
#include "workspace/recipe/recovery.h"

#include <QAbstractListModel>

namespace riffle {

class Dataset;

/// A dataset's steps, with undo, and the preview of the selected one in the dataset's pages.
/// Row 0 is the table as it is read, so step n, counted from 1, is in row n.
class RecipeModel : public QAbstractListModel
{
    Q_OBJECT

public:
    /// A recipe with steps and no file counts as unsaved.
    RecipeModel(Dataset &dataset, const std::optional<Recipe> &recipe, QString file);

    /// All that is needed to run it. A followed file is read to its present end.
    Recipe recipe() const;
    const QList<Step> &steps() const { return present().steps; }
    const Step &step(int row) const { return steps()[row - 1]; }

    /// After the selected step, or last while the table as read is selected.
    int rowForNewStep() const { return m_selected > 0 ? m_selected + 1 : rowCount(); }
    void add(const Step &step);
    void replace(int row, const Step &step);
    void remove(int row);
    void move(int from, int to);
    void setSeed(std::uint64_t seed);
    /// Takes the output and the fitted parameters of a run, unless the steps have changed since.
    void adoptRun(const Recipe &ran);
    void forgetFitted();

    bool canUndo() const { return m_now > 0; }
    bool canRedo() const { return m_now + 1 < m_history.size(); }
    void undo() { travel(-1); }
    void redo() { travel(1); }

    int selected() const { return m_selected; }
    void select(int row);
    /// Whether the pages show the steps applied to only the first rows, and to how many.
    std::optional<std::uint64_t> previewedRows() const;
    /// Shows the selected step's result anew. A small table is always used whole.
    void preview(bool allRows = false);
    /// A test file's rows after the steps that the pages show. Empty where a step has made parts.
    LiveTable::Opener testRowsAsShown(const SourceSpec &test) const;
    /// Hands the columns that a step in that row would be given to `take`, a moment later.
    void findColumnsBefore(int row, const std::function<void(const Schema &)> &take);

    const QString &file() const { return m_file; }
    bool isUnsaved() const { return !steps().isEmpty() && present() != m_saved; }
    /// In the background. A call while it is saving already does nothing.
    void save(const QString &path);
    bool isSaving() const { return m_saving.isRunning(); }

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    bool moveRows(const QModelIndex &, int from, int count, const QModelIndex &,
                  int before) override;

signals:
    /// The steps, the selection or the file.
    void changed();
    void saveFailed(const riffle::Error &error);

private:
    struct Version
    {
        QList<Step> steps{};
        std::uint64_t seed = 0;

        bool operator==(const Version &) const = default;
    };
    struct Extent;

    const Version &present() const { return m_history[m_now]; }
    void commit(Version version, int firstChanged, int selected);
    void travel(int steps);
    void goToVersion(qsizetype version, int selected);
    void keepSafe();
    bool isQuickOnAllRows() const;
    LiveTable::Opener wholeOpener(const QList<Step> &steps) const;
    LiveTable::Opener quickOpener(const QList<Step> &steps, std::shared_ptr<Extent> extent) const;

    Dataset &m_dataset;
    QList<Version> m_history;
    qsizetype m_now = 0;
    Version m_saved;
    Output m_output;
    QString m_file;
    int m_selected = 0;
    std::shared_ptr<Extent> m_extent; ///< Null unless a quick preview is shown.
    Background m_findingColumns;
    Background m_saving;
    RecoveryCopy m_recovery;
};

} // namespace riffle

#pragma once

#include "recipe/batches/mini_batches.h"
#include "workspace/live_table.h"

#include <QAbstractTableModel>

namespace riffle {

/// Steps through a recipe's mini-batches, and is a table of the present one: y, then x.
/// The worker waits between batches, and the last few are kept for stepping back.
class BatchStepper : public QAbstractTableModel
{
    Q_OBJECT

public:
    /// Of an array with more elements in a row, only these are in the table.
    static constexpr std::size_t mostColumns = 2000;

    using QAbstractTableModel::QAbstractTableModel;

    /// Goes on to the first batch.
    void start(const Recipe &recipe, LiveTable::Opener open, const MiniBatchOptions &options);
    void stop();
    void next();
    void previous();

    bool isStarted() const { return m_work.isRunning() || batch(); }
    bool isBusy() const { return m_awaiting; }
    bool hasPrevious() const { return m_place > 0; }
    Progress progress() const { return m_work.progress(); }
    /// Null before the first.
    const MiniBatch *batch() const { return m_kept.value(m_place).get(); }
    const MiniBatchLayout &layout() const { return m_layout; }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void changed();
    void failed(const riffle::Error &error);

private:
    void receive(const MiniBatchLayout &layout, std::shared_ptr<const MiniBatch> batch);
    void show(const std::function<void()> &change);

    QList<std::shared_ptr<const MiniBatch>> m_kept;
    qsizetype m_place = 0;
    MiniBatchLayout m_layout;
    bool m_awaiting = false;
    /// Lives as long as the present run is wanted.
    std::shared_ptr<BatchStepper *> m_run;
    Background m_work;
};

} // namespace riffle

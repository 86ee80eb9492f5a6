#include "workspace/recipe/batch_stepper.h"

#include "core/resources.h"
#include "core/wording.h"

#include <QCoreApplication>

#include <numeric>

namespace riffle {

namespace {

constexpr std::size_t keptBatchBytes = 16 * MiB;
constexpr qsizetype mostKeptBatches = 100;

std::size_t rowWidth(const MiniArray &array)
{
    return std::accumulate(array.shape.begin() + 1, array.shape.end(), std::size_t(1),
                           std::multiplies());
}

int shownWidth(const MiniArray &array)
{
    return int(std::min(rowWidth(array), BatchStepper::mostColumns));
}

QString elementText(const MiniArray &array, int row, int column)
{
    return withElement(array.element, [&](auto value) {
        const std::size_t place = std::size_t(row) * rowWidth(array) + std::size_t(column);
        std::memcpy(&value, array.bytes.data() + place * sizeof value, sizeof value);
        return QString::number(value);
    });
}

/// Elements have their columns' names only where each column is one element.
QString elementName(const QString &arrayName, const MiniArray &array, const QStringList &columns,
                    int element)
{
    return std::size_t(columns.size()) == rowWidth(array)
               ? QStringLiteral("%1: %2").arg(arrayName, columns[element])
               : QStringLiteral("%1[%2]").arg(arrayName).arg(element);
}

} // namespace

void BatchStepper::start(const Recipe &recipe, LiveTable::Opener open,
                         const MiniBatchOptions &options)
{
    stop();
    m_run = std::make_shared<BatchStepper *>(this);
    auto work = [=, this, run = std::weak_ptr(m_run),
                 open = std::move(open)](Job &job) -> Delivery {
        MiniBatchLayout layout;
        const auto handOverAndWait = [&](const MiniBatch &batch) {
            job.setPaused(true);
            auto deliver = [run, layout, copy = std::make_shared<const MiniBatch>(batch)] {
                if (const auto stepper = run.lock())
                    (*stepper)->receive(layout, copy);
            };
            QMetaObject::invokeMethod(qApp, std::move(deliver), Qt::QueuedConnection);
            job.checkpoint();
            return true;
        };
        forEachMiniBatch(
            recipe, open(job), options, job, [&](const MiniBatchLayout &found) { layout = found; },
            handOverAndWait);
        return [this] { show([this] { m_awaiting = false; }); };
    };
    const auto fail = [this](const Error &error) {
        stop();
        emit failed(error);
    };
    m_work.start(std::move(work), {.failed = fail});
    m_awaiting = true;
    emit changed();
}

void BatchStepper::stop()
{
    m_work.drop();
    m_run.reset();
    show([this] {
        m_kept.clear();
        m_place = 0;
        m_awaiting = false;
    });
}

void BatchStepper::next()
{
    if (m_place + 1 < m_kept.size()) {
        show([this] { ++m_place; });
    } else if (m_work.isRunning() && !std::exchange(m_awaiting, true)) {
        m_work.job()->setPaused(false);
        emit changed();
    }
}

void BatchStepper::previous()
{
    if (hasPrevious())
        show([this] { --m_place; });
}

int BatchStepper::rowCount(const QModelIndex &parent) const
{
    return batch() && !parent.isValid() ? int(batch()->x.shape.front()) : 0;
}

int BatchStepper::columnCount(const QModelIndex &parent) const
{
    return batch() && !parent.isValid() ? shownWidth(batch()->y) + shownWidth(batch()->x) : 0;
}

QVariant BatchStepper::data(const QModelIndex &index, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (role != Qt::DisplayRole || !index.isValid())
        return {};
    const int feature = index.column() - shownWidth(batch()->y);
    return feature < 0 ? elementText(batch()->y, index.row(), index.column())
                       : elementText(batch()->x, index.row(), feature);
}

QVariant BatchStepper::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role != Qt::DisplayRole || orientation == Qt::Vertical || !batch())
        return QAbstractTableModel::headerData(section, orientation, role);
    const int feature = section - shownWidth(batch()->y);
    return feature < 0 ? elementName("y", batch()->y, m_layout.labels, section)
                       : elementName("x", batch()->x, m_layout.columns, feature);
}

void BatchStepper::receive(const MiniBatchLayout &layout, std::shared_ptr<const MiniBatch> batch)
{
    show([&] {
        if (m_kept.size() >= mostKeptBatches
            || std::size_t(m_kept.size()) * batch->x.bytes.size() > keptBatchBytes)
            m_kept.removeFirst();
        m_kept << std::move(batch);
        m_place = m_kept.size() - 1;
        m_layout = layout;
        m_awaiting = false;
    });
}

void BatchStepper::show(const std::function<void()> &change)
{
    beginResetModel();
    change();
    endResetModel();
    emit changed();
}

} // namespace riffle

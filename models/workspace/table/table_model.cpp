#include "workspace/table/table_model.h"

#include "core/wording.h"

namespace riffle {

TableModel::TableModel(const Dataset &dataset, QObject *parent)
    : QAbstractTableModel(parent)
    , m_dataset(dataset)
{
    connect(&dataset, &Dataset::sourceChanged, this, &TableModel::startAfresh);
    connect(&dataset, &Dataset::schemaChanged, this, &TableModel::startAfresh);
    connect(&dataset, &Dataset::rowsChanged, this, &TableModel::followRowCount);
    connect(&dataset, &Dataset::stateChanged, this, &TableModel::followRowCount);
    connect(&m_cells, &CellCache::failed, this, &TableModel::failed);
    connect(&m_cells, &CellCache::fetched, this, [this] {
        followRowCount();
        refreshCells();
    });
    startAfresh();
}

void TableModel::centreWindowOn(std::uint64_t row)
{
    const std::uint64_t start = std::min(row - std::min<std::uint64_t>(row, windowRows / 2),
                                         m_tableRows - std::uint64_t(rowCount()));
    if (std::exchange(m_windowStart, start) == start)
        return;
    emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    refreshCells();
}

int TableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(std::min<std::uint64_t>(m_tableRows, windowRows));
}

int TableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_schema->size());
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const auto column = std::size_t(index.column());
    if (role == Qt::TextAlignmentRole) {
        const bool isNumber = isNumeric((*m_schema)[column].type);
        return int(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
    }
    if (role != Qt::DisplayRole && role != MissingRole)
        return {};
    const auto cell = m_cells.cell(m_windowStart + std::uint64_t(index.row()), column);
    if (!cell)
        return {};
    if (role == MissingRole)
        return cell->missing;
    return cell->missing ? tr("missing") : toQString(cell->text).remove(u'\r').replace(u'\n', u'↵');
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role != Qt::DisplayRole || section < 0)
        return {};
    if (orientation == Qt::Vertical)
        return grouped(m_windowStart + std::uint64_t(section) + 1);
    return section < columnCount() ? (*m_schema)[std::size_t(section)].name : QVariant();
}

void TableModel::startAfresh()
{
    beginResetModel();
    m_schema = m_dataset.schema();
    m_cells.setRowLimit(m_dataset.rowLimit());
    m_cells.reset(m_dataset.source());
    m_tableRows = m_dataset.rows();
    m_windowStart = 0;
    endResetModel();
    emit tableRowsChanged();
}

void TableModel::followRowCount()
{
    m_cells.setRowLimit(m_dataset.rowLimit());
    const std::uint64_t rows = std::min(
        std::max({m_dataset.rows(), m_cells.rowsSeen(), m_tableRows}), m_dataset.rowLimit());
    if (rows < m_tableRows)
        return startAfresh();
    if (rows == m_tableRows)
        return;
    const int shown = int(std::min<std::uint64_t>(rows, windowRows));
    const bool windowGrows = shown > rowCount();
    if (windowGrows)
        beginInsertRows({}, rowCount(), shown - 1);
    m_tableRows = rows;
    if (windowGrows)
        endInsertRows();
    emit tableRowsChanged();
}

void TableModel::refreshCells()
{
    if (rowCount() > 0 && columnCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

} // namespace riffle

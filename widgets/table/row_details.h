#pragma once

#include "workspace/dataset.h"

#include <QTreeWidget>

namespace riffle {

/// One row as names and values, with long text wrapped.
class RowDetails : public QTreeWidget
{
    Q_OBJECT

public:
    explicit RowDetails(const Dataset &dataset, QWidget *parent = nullptr);

    void showRow(std::uint64_t row);

private:
    void fill(const StoredBatch &row);

    const Dataset &m_dataset;
    std::optional<std::uint64_t> m_row;
    Background m_fetch;
};

} // namespace riffle

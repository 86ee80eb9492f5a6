#pragma once

#include "workspace/dataset.h"

#include <QDialog>

namespace riffle {

/// Overrides how one column is read: its name, its type and its marks for missing cells.
/// It deletes itself when closed.
class ColumnDialog : public QDialog
{
    Q_OBJECT

public:
    ColumnDialog(Dataset &dataset, const QString &column, QWidget *parent);
};

} // namespace riffle

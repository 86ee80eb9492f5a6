#pragma once

#include "formats/sqlite/database.h"

#include <QTreeWidget>

namespace riffle {

/// A database's tables, and under each its columns with their declared types.
class TableList : public QTreeWidget
{
    Q_OBJECT

public:
    explicit TableList(const QList<sqlite::DeclaredTable> &tables, QWidget *parent = nullptr);

signals:
    /// As it is written in SQL.
    void nameChosen(const QString &name);
};

} // namespace riffle

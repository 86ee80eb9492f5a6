#pragma once

#include <QComboBox>

namespace riffle {

/// A drop-down list of column names, which may start with an entry for none of them.
class ColumnChoice : public QComboBox
{
    Q_OBJECT

public:
    explicit ColumnChoice(const QString &name, QString noneText = {});

    /// A label to stand before it, whose "&" marks a shortcut to it.
    QWidget *label(const QString &text);

    /// Emits nothing, and leaves an open list alone unless the names differ.
    void offer(const QStringList &columns, const QString &current);
    /// Empty for none.
    QString column() const { return currentData().toString(); }

private:
    QString m_noneText;
    std::optional<QStringList> m_columns;
};

} // namespace riffle

#pragma once

#include <QTableView>

#include <functional>

namespace riffle {

/// A read-only table whose cells are spelled when they come into view. Ctrl+C copies its selection.
class FigureTable : public QTableView
{
    Q_OBJECT

public:
    struct Heading
    {
        QString text;
        bool isNumber = true;

        bool operator==(const Heading &) const = default;
    };
    using RowText = std::function<QStringList(int row)>;

    explicit FigureTable(const QString &name);

    /// Keeps the selection and the scroll position while the table's shape stays the same.
    void showRows(const QList<Heading> &headings, int rows, RowText rowText);
    void showRows(const QList<Heading> &headings, const QList<QStringList> &rows);

signals:
    void currentRowChanged(int row);

protected:
    void showEvent(QShowEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    class Model;
    void fitColumns();

    Model *m_model;
    bool m_reshaped = false;
};

} // namespace riffle

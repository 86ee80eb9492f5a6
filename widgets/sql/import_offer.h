#pragma once

#include "formats/sqlite/writing/import.h"
#include "workspace/workspace.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace riffle {

class Banner;
class ColumnChecklist;

/// Imports a dataset into SQLite with one click, or with other choices than the usual ones.
class ImportOffer : public QWidget
{
    Q_OBJECT

public:
    ImportOffer(const Dataset &dataset, JobQueue &jobs, QWidget *parent = nullptr);

signals:
    /// `report` says what was done.
    void imported(const QString &database, const QString &table, const QString &report);

private:
    QWidget *makeForm();
    void browse();
    void plan();
    void showPlan(const QList<sqlite::ImportTable> &tables);
    void refresh();
    QString database() const;
    QString entryFor(const sqlite::ImportTable &table, const QString &column) const;
    sqlite::IfTableExists ifExists() const;
    QList<sqlite::ImportTable> chosenTables() const;
    void startImport();

    const Dataset &m_dataset;
    JobQueue &m_jobs;
    QFormLayout *m_form;
    QLineEdit *m_path;
    QLabel *m_names;
    QCheckBox *m_all;
    QComboBox *m_ifExists;
    ColumnChecklist *m_indexed;
    QPushButton *m_import;
    Banner *m_problem;
    QList<sqlite::ImportTable> m_tables;
    bool m_importing = false;
    Background m_planning;
};

} // namespace riffle

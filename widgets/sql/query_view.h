#pragma once

#include "formats/sqlite/database.h"
#include "workspace/workspace.h"

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;
class QStackedWidget;

namespace riffle {

class Banner;
class SqlEditor;
class TablePage;

/// A database that has been opened on a worker.
struct OpenDatabase
{
    QString path;
    std::shared_ptr<const sqlite::Database> database;
    QList<sqlite::DeclaredTable> tables;
};

/// The tables of a database, an editor, and the result of the last query.
class QueryView : public QWidget
{
    Q_OBJECT

public:
    /// Starts by running the options' query, or else by showing their table or the first one.
    QueryView(OpenDatabase database, const ReadOptions &start, Workspace &workspace,
              QWidget *parent = nullptr);
    ~QueryView() override;

    void showMessage(const QString &text);

private:
    QWidget *makeEditorPane();
    void runEditorsQuery();
    void run(const QString &sql);
    void showResult(const QString &sql);
    void dropResult();
    void refresh();
    QString statusText() const;
    Dataset *openAsDataset();
    QStringList history() const;
    void addToHistory(const QString &sql);
    void fillHistoryMenu(QMenu &menu);

    OpenDatabase m_database;
    Workspace &m_workspace;
    SqlEditor *m_editor;
    QPushButton *m_cancel;
    QPushButton *m_open;
    QLabel *m_status;
    Banner *m_message;
    Banner *m_problem;
    QStackedWidget *m_resultPlace;
    Background m_checking;
    std::unique_ptr<Dataset> m_result;
    std::unique_ptr<TablePage> m_resultPage;
};

} // namespace riffle

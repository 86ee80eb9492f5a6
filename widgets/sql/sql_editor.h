#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace riffle {

/// A field for SQL, with highlighting.
class SqlEditor : public QPlainTextEdit
{
    Q_OBJECT

public:
    explicit SqlEditor(QWidget *parent = nullptr);

    /// The text, with all outside a selection blanked, so that positions in it are the editor's.
    QString chosenSql() const;
    /// Replaces the text in a way that can be undone.
    void setSql(const QString &sql);
    /// Puts the cursor there and underlines the word, until the text changes.
    void markError(qsizetype position);

signals:
    void runRequested();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    QSyntaxHighlighter *m_highlighter;
};

} // namespace riffle

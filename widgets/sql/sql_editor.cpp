#include "widgets/sql/sql_editor.h"

#include "formats/sqlite/connection.h"
#include "widgets/parts/theme.h"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace riffle {

namespace {

class SqlHighlighter final : public QSyntaxHighlighter
{
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &line) override
    {
        static const QRegularExpression token(
            QStringLiteral(R"(--.*|/\*|['"`]|\b\d+\.?\d*(?:[eE][-+]?\d+)?|\w+)"));
        setCurrentBlockState(-1);
        qsizetype at =
            previousBlockState() < 0 ? 0 : enclose(line, 0, 0, QChar(previousBlockState()));
        for (auto match = token.match(line, at); match.hasMatch(); match = token.match(line, at)) {
            const QString word = match.captured();
            const qsizetype start = match.capturedStart();
            at = match.capturedEnd();
            if (QStringView(u"/'\"`").contains(word[0]))
                at = enclose(line, start, at, word[0]);
            else if (word[0] == u'-')
                paint(start, at, theme::mutedText());
            else if (word[0].isDigit())
                paint(start, at, theme::warning());
            else if (sqlite::isKeyword(word))
                paint(start, at, theme::accent(), QFont::DemiBold);
        }
    }

private:
    /// Paints a comment, text or name to its end, and returns that. One that goes on past the line
    /// leaves its first character as the line's state.
    qsizetype enclose(const QString &line, qsizetype start, qsizetype inside, QChar opening)
    {
        const QString closing = opening == u'/' ? QStringLiteral("*/") : QString(opening);
        const qsizetype found = line.indexOf(closing, inside);
        const qsizetype end = found < 0 ? line.size() : found + closing.size();
        if (found < 0)
            setCurrentBlockState(opening.unicode());
        if (opening == u'/' || opening == u'\'')
            paint(start, end, opening == u'/' ? theme::mutedText() : theme::success());
        return end;
    }

    void paint(qsizetype start, qsizetype end, const QColor &colour,
               QFont::Weight weight = QFont::Normal)
    {
        QTextCharFormat style;
        style.setForeground(colour);
        style.setFontWeight(weight);
        setFormat(int(start), int(end - start), style);
    }
};

} // namespace

SqlEditor::SqlEditor(QWidget *parent)
    : QPlainTextEdit(parent)
    , m_highlighter(new SqlHighlighter(document()))
{
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
    setAccessibleName(tr("Query"));
    setPlaceholderText(tr("Write a SELECT statement, and press Ctrl+Enter"));
    setTabChangesFocus(true);
    connect(this, &QPlainTextEdit::textChanged, this, [this] { setExtraSelections({}); });
}

QString SqlEditor::chosenSql() const
{
    // toPlainText() would turn a no-break space inside a quoted text into a plain one.
    QString sql = document()->toRawText();
    sql.replace(QChar::ParagraphSeparator, u'\n').replace(QChar::LineSeparator, u'\n');
    const QTextCursor cursor = textCursor();
    if (!cursor.hasSelection())
        return sql;
    sql.truncate(cursor.selectionEnd());
    std::replace_if(
        sql.begin(), sql.begin() + cursor.selectionStart(),
        [](QChar character) { return character != u'\n'; }, u' ');
    return sql;
}

void SqlEditor::setSql(const QString &sql)
{
    selectAll();
    insertPlainText(sql);
}

void SqlEditor::markError(qsizetype position)
{
    QTextEdit::ExtraSelection mark{QTextCursor(document()), {}};
    mark.cursor.setPosition(std::min(int(position), document()->characterCount() - 1));
    setTextCursor(mark.cursor);
    mark.cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
    mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    mark.format.setUnderlineColor(theme::danger());
    mark.format.setBackground(theme::tint(theme::danger(), 0.2));
    setExtraSelections({mark});
    setFocus();
}

void SqlEditor::keyPressEvent(QKeyEvent *event)
{
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && event->modifiers().testFlag(Qt::ControlModifier))
        emit runRequested();
    else
        QPlainTextEdit::keyPressEvent(event);
}

void SqlEditor::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->rehighlight();
    QPlainTextEdit::changeEvent(event);
}

} // namespace riffle

#pragma once

#include "core/error.h"

#include <QWidget>

#include <functional>

class QBoxLayout;
class QLabel;
class QPushButton;
class QToolButton;

namespace riffle {

/// A note or a problem shown in line, with what can be done about it as buttons. It starts hidden.
class Banner : public QWidget
{
    Q_OBJECT

public:
    enum class Tone : std::uint8_t { Note, Success, Warning, Problem };

    explicit Banner(QWidget *parent = nullptr);

    /// Each replaces the message and its buttons, and shows the banner, so give it a parent or a
    /// layout first. Text is never markup.
    void showMessage(Tone tone, const QString &text);
    void showNote(const Note &note);
    void showError(const Error &error);
    /// A success, with a button that shows what was written at the path.
    void showWritten(const QString &text, const QString &path);

    void addButton(const QString &label, std::function<void()> action);
    void addButton(QPushButton *button);
    /// Whether it has a cross that hides it, as it has at first.
    void setClosable(bool closable);
    Tone tone() const { return m_tone; }
    /// Puts the buttons below the text, for a narrow place.
    void stackButtons();

signals:
    void fixChosen(const riffle::Fix &fix);
    void dismissed();

protected:
    void paintEvent(QPaintEvent *) override;

private:
    void addFixes(const QList<Fix> &fixes);

    Tone m_tone = Tone::Note;
    QLabel *m_text;
    QBoxLayout *m_content;
    QBoxLayout *m_buttons;
    QToolButton *m_close;
};

} // namespace riffle

#include "widgets/parts/banner.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QHBoxLayout>
#include <QPainter>

namespace riffle {

namespace {

constexpr int bannerIconSize = 16;

std::pair<const char *, QColor (*)()> lookOf(Banner::Tone tone)
{
    switch (tone) {
    case Banner::Tone::Success:
        return {"checks", theme::success};
    case Banner::Tone::Warning:
        return {"warning", theme::warning};
    case Banner::Tone::Problem:
        return {"problem", theme::danger};
    case Banner::Tone::Note:
        break;
    }
    return {"info", theme::accent};
}

} // namespace

Banner::Banner(QWidget *parent)
    : QWidget(parent)
    , m_text(plainLabel())
    , m_content(new QHBoxLayout)
    , m_buttons(new QHBoxLayout)
    , m_close(iconButton("close", tr("Dismiss")))
{
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setMinimumWidth(120);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(bannerIconSize + 2 * theme::spacing + 2, 4, 4, 4);
    layout->addStrut(fontMetrics().height() + theme::spacing);
    m_content->addWidget(m_text, 1);
    m_content->addLayout(m_buttons);
    layout->addLayout(m_content, 1);
    layout->addWidget(m_close);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(m_close, &QToolButton::clicked, this, [this] {
        hide();
        emit dismissed();
    });
    hide();
}

void Banner::showMessage(Tone tone, const QString &text)
{
    m_tone = tone;
    m_text->setText(text);
    setAccessibleName(text);
    clearLayout(*m_buttons);
    show();
    update();
}

void Banner::showNote(const Note &note)
{
    showMessage(note.fixes.isEmpty() ? Tone::Note : Tone::Warning, note.text);
    addFixes(note.fixes);
}

void Banner::showError(const Error &error)
{
    showMessage(Tone::Problem, windowMessage(error));
    addFixes(error.fixes());
}

void Banner::showWritten(const QString &text, const QString &path)
{
    showMessage(Tone::Success, text);
    addButton(tr("Show in Folder"), [path] { showInFolder(path); });
}

void Banner::addButton(const QString &label, std::function<void()> action)
{
    auto *button = new QPushButton(withoutMnemonics(label));
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, std::move(action));
    addButton(button);
}

void Banner::addButton(QPushButton *button)
{
    m_buttons->addWidget(button);
    button->show(); // Left to the layout, each button would cost the window a layout of its own.
}

void Banner::setClosable(bool closable)
{
    m_close->setVisible(closable);
}

void Banner::stackButtons()
{
    m_content->setDirection(QBoxLayout::TopToBottom);
    m_content->setAlignment(m_buttons, Qt::AlignLeft);
}

void Banner::paintEvent(QPaintEvent *)
{
    const auto [iconName, colour] = lookOf(m_tone);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::tint(colour(), 0.4));
    painter.setBrush(theme::tint(colour(), 0.11));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    theme::icon(iconName, colour)
        .paint(&painter, theme::spacing + 2, (height() - bannerIconSize) / 2, bannerIconSize,
               bannerIconSize);
}

void Banner::addFixes(const QList<Fix> &fixes)
{
    for (const Fix &fix : fixes)
        addButton(fix.label, [this, fix] { emit fixChosen(fix); });
}

} // namespace riffle

#include "widgets/start/start_page.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "workspace/settings/remembered.h"

#include <QFileInfo>
#include <QPainter>
#include <QVBoxLayout>

namespace riffle {

namespace {

/// A large button with an icon, a title and a line about it.
class Card final : public QAbstractButton
{
public:
    Card(const QString &icon, const QString &title, const QString &detail)
    {
        setIcon(theme::icon(icon, theme::accent));
        setText(title);
        setAccessibleDescription(detail);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

    QSize sizeHint() const override { return {210, 84 + 3 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(underMouse() || hasFocus() ? theme::accent() : theme::rule());
        painter.setBrush(theme::tint(theme::accent(), isDown() ? 0.12 : 0));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        icon().paint(&painter, 18, 18, 28, 28);

        QRect free = rect().adjusted(18, 58, -14, 0);
        painter.setFont(theme::font(1.15, QFont::DemiBold));
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(free, text());
        free.adjust(0, painter.fontMetrics().height() + 4, 0, 0);
        painter.setFont(font());
        painter.setPen(theme::mutedText());
        painter.drawText(free, Qt::TextWordWrap, accessibleDescription());
    }
};

} // namespace

StartPage::StartPage(QWidget *parent)
    : QWidget(parent)
    , m_recent(new QVBoxLayout)
{
    QLabel *title = plainLabel(QStringLiteral("Riffle"));
    title->setFont(theme::font(2.6, QFont::DemiBold));
    QLabel *purpose = captionLabel(tr("Get a dataset of any size ready for machine learning."));
    purpose->setFont(theme::font(1.15));

    auto *cards = new QHBoxLayout;
    cards->setSpacing(12);
    const auto offer = [&](Card *card, void (StartPage::*signal)()) {
        cards->addWidget(card);
        connect(card, &Card::clicked, this, signal);
    };
    offer(new Card("folder", tr("Open a file"),
                   tr("Or drop files, folders and archives on this window.")),
          &StartPage::openRequested);
    offer(new Card("library", tr("Browse datasets"),
                   tr("Search the catalogue of public datasets and download one.")),
          &StartPage::browseRequested);
    offer(new Card("sample", tr("Try the sample"),
                   tr("Three million generated rows, sorted by class.")),
          &StartPage::sampleRequested);

    m_recent->setSpacing(2);
    auto *column = new QVBoxLayout;
    column->addStretch(2);
    column->addWidget(title);
    column->addWidget(purpose);
    column->addSpacing(2 * theme::spacing);
    column->addLayout(cards);
    column->addSpacing(2 * theme::spacing);
    column->addLayout(m_recent);
    column->addStretch(3);
    auto *layout = new QHBoxLayout(this);
    layout->addStretch();
    layout->addLayout(column);
    layout->addStretch();
    listRecent();
}

void StartPage::listRecent()
{
    constexpr qsizetype mostShown = 5;
    clearLayout(*m_recent);
    const QList<SourceSpec> tables = recentTables().mid(0, mostShown);
    if (!tables.isEmpty())
        m_recent->addWidget(captionLabel(tr("Recent")));
    for (const SourceSpec &table : tables) {
        QToolButton *button = iconButton("table", shortTitle(table));
        button->setText(
            withoutMnemonics(fontMetrics().elidedText(shortTitle(table), Qt::ElideMiddle, 560)));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setToolTip(plainToolTip(table.paths.front()));
        connect(button, &QToolButton::clicked, this, [this, table] { emit recentChosen(table); });
        m_recent->addWidget(button);
    }
}

} // namespace riffle

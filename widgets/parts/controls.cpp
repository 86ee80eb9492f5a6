#include "widgets/parts/controls.h"

#include "core/wording.h"
#include "widgets/parts/theme.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QFormLayout>
#include <QPainter>
#include <QRegularExpression>
#include <QStyleOptionButton>
#include <QUrl>

namespace riffle {

namespace {

QColor onAccent()
{
    return theme::tint({}, 0);
}

class PrimaryButton final : public QPushButton
{
public:
    using QPushButton::QPushButton;

    QSize sizeHint() const override { return QPushButton::sizeHint() + QSize(theme::spacing, 2); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QStyleOptionButton option;
        initStyleOption(&option);
        const double strength = isDown() ? 0.75 : underMouse() ? 0.88 : 1;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(isEnabled() ? theme::tint(theme::accent(), strength) : theme::rule());
        painter.drawRoundedRect(rect(), 4, 4);
        if (hasFocus()) {
            painter.setPen(onAccent());
            painter.drawRoundedRect(QRectF(rect()).adjusted(2.5, 2.5, -2.5, -2.5), 2, 2);
        }
        option.palette.setColor(QPalette::ButtonText,
                                isEnabled() ? onAccent() : theme::mutedText());
        style()->drawControl(QStyle::CE_PushButtonLabel, &option, &painter, this);
    }
};

} // namespace

QLabel *plainLabel(const QString &text)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel *captionLabel(const QString &text)
{
    QLabel *label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QToolButton *iconButton(const QString &icon, const QString &name)
{
    auto *button = new QToolButton;
    button->setIcon(theme::icon(icon));
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

QPushButton *primaryButton(const QString &text, const QString &icon)
{
    auto *button = new PrimaryButton(text);
    if (!icon.isEmpty())
        button->setIcon(theme::icon(icon, onAccent));
    return button;
}

void addField(QFormLayout &form, const QString &label, QWidget *field)
{
    auto *heading = new QLabel(label);
    heading->setBuddy(field->focusProxy() ? field->focusProxy() : field);
    form.addRow(heading, field);
    field->setAccessibleName(QString(label).remove(u'&'));
}

QString withColumns(const QString &rows, std::size_t columns)
{
    return tr("%1 × %2").arg(rows, counted(columns, tr("column"), tr("columns")));
}

QString windowMessage(const Error &error)
{
    static const QRegularExpression flags(R"( \(--[-a-z, ]+\))");
    return Error(error.place(), error.cause(), QString(error.remedy()).remove(flags)).message();
}

QString plainToolTip(const QString &text)
{
    return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(text.toHtmlEscaped());
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', QLatin1String("&&"));
}

void clearLayout(QLayout &layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (QWidget *widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

void showInFolder(const QString &path)
{
    const QFileInfo file(path);
    QDesktopServices::openUrl(QUrl::fromLocalFile(file.isDir() ? path : file.absolutePath()));
}

} // namespace riffle

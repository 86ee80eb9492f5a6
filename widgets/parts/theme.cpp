#include "widgets/parts/theme.h"

#include "widgets/parts/flat_style.h"
#include "workspace/settings/settings.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

#include <array>

namespace riffle::theme {

namespace {

constexpr auto schemeSetting = "window/scheme";

struct Shades
{
    QRgb light;
    QRgb dark;

    QColor in(bool isDark) const { return isDark ? dark : light; }
    QColor now() const { return in(isDark()); }
};

constexpr Shades accentShades{0x2563d9, 0x6ea3ff};

QColor mixed(const QColor &over, const QColor &under, double share)
{
    const auto mix = [share](int top, int bottom) { return int(bottom + (top - bottom) * share); };
    return {mix(over.red(), under.red()), mix(over.green(), under.green()),
            mix(over.blue(), under.blue())};
}

bool isDarkColour(const QColor &colour)
{
    return colour.lightness() < 128;
}

QColor textColour()
{
    return QApplication::palette().color(QPalette::Text);
}

QPalette paletteOf(bool dark)
{
    const QColor window = Shades{0xf3f4f6, 0x26282d}.in(dark);
    const QColor base = Shades{0xffffff, 0x1b1d21}.in(dark);
    const QColor text = Shades{0x1d2129, 0xe4e6eb}.in(dark);
    QPalette palette(Shades{0xf6f7f9, 0x34373e}.in(dark), window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mixed(text, window, 0.38));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, mixed(text, base, 0.03));
    palette.setColor(QPalette::Mid, mixed(text, base, 0.2));
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::ToolTipText, text);
    return palette;
}

QPalette withAccent(QPalette palette)
{
    const QColor base = palette.color(QPalette::Base);
    const QColor colour = accentShades.in(isDarkColour(base));
    palette.setColor(QPalette::PlaceholderText, mixed(palette.color(QPalette::Text), base, 0.62));
    palette.setColor(QPalette::Highlight, colour);
    palette.setColor(QPalette::HighlightedText, base);
    palette.setColor(QPalette::Link, colour);
    return palette;
}

class TintedIcon final : public QIconEngine
{
public:
    TintedIcon(QString name, QColor (*colour)())
        : m_name(std::move(name))
        , m_colour(colour)
    {
    }

    QIconEngine *clone() const override { return new TintedIcon(m_name, m_colour); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(
            rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State) override
    {
        const QString colour = colourIn(mode).name();
        const QString key = QStringLiteral("%1 %2 %3").arg(m_name, colour).arg(size.width());
        QPixmap drawn;
        if (QPixmapCache::find(key, &drawn))
            return drawn;
        QFile file(QStringLiteral(":/icons/%1.svg").arg(m_name));
        file.open(QIODevice::ReadOnly);
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        QSvgRenderer(file.readAll().replace("currentColor", colour.toLatin1())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QColor colourIn(QIcon::Mode mode) const
    {
        if (mode == QIcon::Disabled)
            return tint(textColour(), 0.35);
        if (mode == QIcon::Selected)
            return QApplication::palette().color(QPalette::HighlightedText);
        return m_colour ? m_colour() : tint(textColour(), 0.8);
    }

    QString m_name;
    QColor (*m_colour)();
};

} // namespace

Scheme storedScheme()
{
    return Scheme(std::clamp(storedSetting(schemeSetting).toInt(), 0, int(Scheme::Dark)));
}

void storeScheme(Scheme scheme)
{
    storeSetting(schemeSetting, int(scheme));
    apply(scheme);
}

void apply(Scheme scheme)
{
    static const QPalette system = QApplication::palette();
    if (!dynamic_cast<FlatStyle *>(QApplication::style()))
        QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(
        withAccent(scheme == Scheme::System ? system : paletteOf(scheme == Scheme::Dark)));
}

bool isDark()
{
    return isDarkColour(QApplication::palette().color(QPalette::Base));
}

QColor accent()
{
    return accentShades.now();
}

QColor mutedText()
{
    return tint(textColour(), 0.62);
}

QColor rule()
{
    return tint(textColour(), 0.13);
}

QColor success()
{
    return Shades{0x1a7f45, 0x57c785}.now();
}

QColor warning()
{
    return Shades{0xb26a00, 0xe8b04a}.now();
}

QColor danger()
{
    return Shades{0xcc2f3b, 0xff7b82}.now();
}

QColor series(std::size_t index)
{
    constexpr std::array<Shades, 8> all{{accentShades,
                                         {0xe07b17, 0xf5a355},
                                         {0x15967d, 0x4cc9b0},
                                         {0xc2418f, 0xe87fbe},
                                         {0x7a55cc, 0xab8ff0},
                                         {0x8a8a14, 0xc9c954},
                                         {0x8f5c3b, 0xc79a7c},
                                         {0x667085, 0x9aa4b8}}};
    return all[index % all.size()].now();
}

QColor tint(const QColor &colour, double share)
{
    return mixed(colour, QApplication::palette().color(QPalette::Base), share);
}

QFont font(double scale, QFont::Weight weight)
{
    QFont result = QApplication::font();
    result.setPointSizeF(result.pointSizeF() * scale);
    result.setWeight(weight);
    return result;
}

QIcon icon(const QString &name, QColor (*colour)())
{
    return QIcon(new TintedIcon(name, colour));
}

} // namespace riffle::theme

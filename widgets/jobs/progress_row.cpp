#include "widgets/jobs/progress_row.h"

#include "core/wording.h"
#include "widgets/parts/controls.h"

#include <QHBoxLayout>
#include <QProgressBar>

#include <cmath>

namespace riffle {

namespace {

constexpr int progressSteps = 1000;

QString timeLeft(double seconds)
{
    if (seconds < 100)
        return ProgressRow::tr("%1 s left").arg(std::ceil(seconds));
    if (seconds < 100 * 60)
        return ProgressRow::tr("%1 min left").arg(std::round(seconds / 60));
    return ProgressRow::tr("%1 h left").arg(seconds / 3600, 0, 'f', 1);
}

} // namespace

QString progressText(const Progress &progress)
{
    QStringList parts;
    if (progress.fraction() >= 0)
        parts << QStringLiteral("%1%").arg(int(100 * progress.fraction()));
    else if (progress.done > 0)
        parts << byteSize(progress.done);
    if (progress.bytesPerSecond() > 0)
        parts << ProgressRow::tr("%1/s").arg(byteSize(std::uint64_t(progress.bytesPerSecond())));
    if (progress.secondsLeft() >= 0)
        parts << timeLeft(progress.secondsLeft());
    return parts.join(u"   ");
}

ProgressRow::ProgressRow(QString title, std::function<Progress()> progress, QWidget *parent)
    : QWidget(parent)
    , m_title(std::move(title))
    , m_progress(std::move(progress))
    , m_stage(plainLabel())
    , m_bar(new QProgressBar)
    , m_figures(captionLabel())
{
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(160, 8);
    m_figures->setMinimumWidth(fontMetrics().horizontalAdvance(u'0') * 28);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_stage);
    layout->addWidget(m_bar);
    layout->addWidget(m_figures);
    layout->addStretch();
    m_poll.setInterval(250);
    connect(&m_poll, &QTimer::timeout, this, &ProgressRow::refresh);
}

QPushButton *ProgressRow::addButton(const QString &text)
{
    auto *button = new QPushButton(text);
    static_cast<QHBoxLayout *>(layout())->insertWidget(layout()->count() - 1, button);
    return button;
}

void ProgressRow::showEvent(QShowEvent *)
{
    refresh();
    m_poll.start();
}

void ProgressRow::hideEvent(QHideEvent *)
{
    m_poll.stop();
}

void ProgressRow::refresh()
{
    const Progress progress = m_progress();
    QStringList names{m_title, m_title.startsWith(progress.stage) ? QString() : progress.stage};
    names.removeAll(QString());
    m_stage->setText(names.join(u"  ·  "));
    // Else the bar would have the whole window painted at once, and again after its layout.
    m_bar->setUpdatesEnabled(false);
    m_bar->setMaximum(progress.fraction() < 0 ? 0 : progressSteps);
    m_bar->setValue(int(progressSteps * progress.fraction()));
    m_bar->setUpdatesEnabled(true);
    m_figures->setText(progressText(progress));
}

} // namespace riffle

#include "widgets/table/find_bar.h"

#include "core/wording.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace riffle {

FindBar::FindBar(const Dataset &dataset, TableView &view, QWidget *parent)
    : QWidget(parent)
    , m_dataset(dataset)
    , m_view(view)
    , m_text(new QLineEdit)
    , m_status(captionLabel())
    , m_stop(iconButton("stop", tr("Stop searching")))
{
    m_text->setAccessibleName(tr("Text to find"));
    m_text->setPlaceholderText(tr("Find in the whole table"));
    m_text->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton *previous = iconButton("up", tr("Find previous"));
    QToolButton *next = iconButton("down", tr("Find next"));
    QToolButton *close = iconButton("close", tr("Close the search"));

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_text, 1);
    for (QToolButton *button : {previous, next, m_stop})
        layout->addWidget(button);
    layout->addWidget(m_status, 1);
    layout->addWidget(close);

    m_progress.setInterval(100);
    connect(&m_progress, &QTimer::timeout, this, &FindBar::showProgress);
    connect(previous, &QToolButton::clicked, this, &FindBar::findPrevious);
    connect(next, &QToolButton::clicked, this, &FindBar::findNext);
    connect(close, &QToolButton::clicked, this, &FindBar::dismiss);
    const auto forget = [this] { finish({}); };
    connect(m_stop, &QToolButton::clicked, this, forget);
    connect(m_text, &QLineEdit::textChanged, this, forget);
    connect(&dataset, &Dataset::sourceChanged, this, forget);
    m_stop->hide();
    hide();
}

void FindBar::activate()
{
    show();
    m_text->setFocus();
    m_text->selectAll();
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        search(event->modifiers().testFlag(Qt::ShiftModifier));
    else if (event->key() == Qt::Key_Escape)
        dismiss();
    else
        QWidget::keyPressEvent(event);
}

void FindBar::search(bool backwards)
{
    if (m_text->text().isEmpty() || !m_dataset.source())
        return activate();
    show();
    Search search{m_text->text(), m_view.place(), backwards, m_dataset.rowLimit()};
    if (!backwards && search.start == m_match)
        ++search.start.column;
    auto work = [this, source = m_dataset.source(), search](Job &job) -> Delivery {
        return [this, match = findCell(*source, job, search)] {
            if (!match)
                return finish(tr("Not found."));
            finish(tr("Row %1, %2")
                       .arg(grouped(match->row + 1),
                            m_dataset.schema()->names().value(int(match->column))));
            m_match = match;
            emit found(*match);
        };
    };
    m_search.start(std::move(work),
                   {.failed = [this](const Error &error) { finish(error.message()); }});
    m_progress.start();
}

void FindBar::showProgress()
{
    const double fraction = m_search.job()->progress().fraction();
    m_status->setText(fraction < 0 ? tr("Searching…")
                                   : tr("Searching… %1%").arg(int(100 * fraction)));
    m_stop->show();
}

void FindBar::finish(const QString &outcome)
{
    m_search.drop();
    m_progress.stop();
    m_match.reset();
    m_stop->hide();
    m_status->setText(outcome);
}

void FindBar::dismiss()
{
    finish({});
    hide();
    m_view.setFocus();
}

} // namespace riffle

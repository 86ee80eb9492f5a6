#include "widgets/page/dataset_tab.h"

#include "widgets/checks/finding_banners.h"
#include "widgets/import/import_bar.h"
#include "widgets/import/notices.h"
#include "widgets/parts/theme.h"
#include "widgets/table/table_page.h"

#include <QPainter>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace riffle {

namespace {

constexpr int tablePage = 0;

/// Flat tabs with an underline, which cannot be mistaken for the datasets' tabs above them.
class PageBar final : public QTabBar
{
public:
    PageBar()
    {
        setExpanding(false);
        setUsesScrollButtons(false);
    }

protected:
    QSize tabSizeHint(int index) const override
    {
        return {fontMetrics().horizontalAdvance(tabText(index)) + 46, fontMetrics().height() + 18};
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.fillRect(0, height() - 1, width(), 1, theme::rule());
        for (int index = 0; index < count(); ++index) {
            if (!isTabVisible(index))
                continue;
            const QRect tab = tabRect(index);
            const bool current = index == currentIndex();
            theme::icon(tabData(index).toString(), current ? theme::accent : theme::mutedText)
                .paint(&painter, tab.left() + 10, tab.center().y() - 8, 16, 16);
            painter.setPen(current ? palette().color(QPalette::WindowText) : theme::mutedText());
            painter.drawText(tab.adjusted(32, 0, 0, -2), Qt::AlignVCenter, tabText(index));
            const int thickness = hasFocus() ? 4 : 2;
            if (current)
                painter.fillRect(tab.adjusted(6, tab.height() - thickness, -6, 0), theme::accent());
        }
    }
};

} // namespace

DatasetTab::DatasetTab(Dataset &dataset, Workspace &workspace, QWidget *parent)
    : QWidget(parent)
    , m_dataset(dataset)
    , m_workspace(workspace)
    , m_pages(m_kinds.size())
    , m_bar(new PageBar)
    , m_stack(new QStackedWidget)
    , m_importBar(new ImportBar(dataset, this))
{
    m_bar->setAccessibleName(tr("Pages"));
    for (const PageKind &kind : m_kinds) {
        const int index = m_bar->addTab(kind.title);
        m_bar->setTabData(index, kind.icon);
        m_bar->setTabVisible(index, index == tablePage);
        new QShortcut(QKeySequence(tr("Ctrl+%1").arg(index + 1)), this,
                      [this, index] { showVisiblePage(index); });
    }
    auto *above = new QVBoxLayout;
    above->setContentsMargins(theme::spacing, 4, theme::spacing, 0);
    above->setSpacing(4);
    above->addWidget(m_importBar);
    auto *notices = new Notices(dataset, workspace, this);
    above->addWidget(notices);
    above->addWidget(new FindingBanners(dataset, FindingBanners::Scope::Order, this));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addLayout(above);
    layout->addWidget(m_stack, 1);

    connect(notices, &Notices::editStepRequested, this, &DatasetTab::editStepRequested);
    connect(m_bar, &QTabBar::currentChanged, this, &DatasetTab::showPage);
    for (const auto signal : {&Dataset::sourceChanged, &Dataset::schemaChanged,
                              &Dataset::stateChanged, &Dataset::surroundingsChanged})
        connect(&dataset, signal, this, &DatasetTab::updatePages);
    showPage(tablePage);
    updatePages();
}

Page *DatasetTab::currentPage() const
{
    return static_cast<Page *>(m_stack->currentWidget());
}

void DatasetTab::updatePages()
{
    // While a table is reopened, its pages stay as they were.
    if (m_dataset.state() == ScanState::Opening && !m_dataset.source() && !m_dataset.needsMember())
        return;
    const bool isNew = m_dataset.source() && !std::exchange(m_hasOpened, true);
    int shown = -1;
    const int before = m_bar->currentIndex();
    {
        const QSignalBlocker quiet(m_bar);
        for (int index = 0; index < m_bar->count(); ++index) {
            const PageKind &kind = m_kinds[std::size_t(index)];
            const bool applies =
                (m_dataset.source() || !kind.needsSource) && kind.appliesTo(m_dataset);
            // In Qt 6.4, a call that changes nothing cancels the layout that others asked for.
            if (applies != m_bar->isTabVisible(index))
                m_bar->setTabVisible(index, applies);
            if (applies && (shown < 0 || index == before || (isNew && kind.comesFirst(m_dataset))))
                shown = index;
        }
        m_bar->setCurrentIndex(shown);
    }
    if (shown != before)
        showPage(shown);
}

void DatasetTab::showPage(int index)
{
    Page *&page = m_pages.at(std::size_t(index));
    if (!page) {
        page = m_kinds[std::size_t(index)].make(m_dataset, m_workspace);
        m_stack->addWidget(page);
        connect(page, &Page::rowRequested, this, &DatasetTab::showRow);

        connect(page, &Page::stepRequested, this, &DatasetTab::stepRequested);
    }
    const bool hadFocus = m_stack->isAncestorOf(window()->focusWidget());
    m_stack->setCurrentWidget(page);
    setFocusProxy(page);
    if (hadFocus)
        page->setFocus();
    m_importBar->setVisible(index == tablePage && m_dataset.isFile());
}

void DatasetTab::showVisiblePage(int place)
{
    for (int index = 0; index < m_bar->count(); ++index) {
        if (m_bar->isTabVisible(index) && place-- == 0)
            m_bar->setCurrentIndex(index);
    }
}

void DatasetTab::showRow(quint64 row)
{
    m_bar->setCurrentIndex(tablePage);
    static_cast<TablePage *>(m_pages[tablePage])->goToRow(row);
}

} // namespace riffle

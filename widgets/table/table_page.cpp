#include "widgets/table/table_page.h"

#include "core/wording.h"
#include "widgets/import/column_dialog.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "widgets/recipe/step_menu.h"
#include "widgets/table/chunk_bar.h"
#include "widgets/table/column_header.h"
#include "widgets/table/find_bar.h"
#include "widgets/table/row_details.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QMenu>
#include <QScrollBar>
#include <QSplitter>

namespace riffle {

TablePage::TablePage(Dataset &dataset, Workspace &workspace)
    : Page(dataset, workspace)
    , m_banner(new Banner(this))
    , m_view(new TableView(dataset))
    , m_details(new RowDetails(dataset))
    , m_find(new FindBar(dataset, *m_view, this))
    , m_chunks(new ChunkBar(dataset, *m_view))
{
    auto *grid = new QWidget;
    auto *gridLayout = new QHBoxLayout(grid);
    gridLayout->setContentsMargins({});
    gridLayout->setSpacing(0);
    gridLayout->addWidget(m_view);
    gridLayout->addWidget(&m_view->rowBar());
    auto *splitter = new QSplitter;
    splitter->addWidget(grid);
    splitter->addWidget(m_details);
    splitter->setStretchFactor(0, 1);
    splitter->setChildrenCollapsible(false);
    m_details->hide();

    auto *bottom = new QHBoxLayout;
    bottom->addWidget(m_chunks, 1);
    addActions(*bottom);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme::spacing, theme::spacing, theme::spacing, theme::spacing);
    layout->addWidget(m_banner);
    layout->addWidget(splitter, 1);
    layout->addWidget(m_find);
    layout->addLayout(bottom);
    setFocusProxy(m_view);

    ColumnHeader *header = &m_view->header();
    connect(header, &QWidget::customContextMenuRequested, this, &TablePage::showColumnMenu);
    connect(header, &ColumnHeader::stepRequested, this, &Page::stepRequested);
    connect(m_view, &TableView::placeChanged, this, &TablePage::updateDetails);
    connect(m_find, &FindBar::found, this,
            [this](CellPlace cell) { m_chunks->goTo(cell, QAbstractItemView::PositionAtCenter); });
    connect(&m_view->table(), &TableModel::failed, this, [this](const Error &error) {
        if (this->dataset().state() != ScanState::Ready) // The scan reports the same.
            return;
        m_banner->showMessage(Banner::Tone::Problem, error.message());
        if (this->dataset().isHelpedByReloading(error))
            m_banner->addButton(tr("Reload"), [this] { this->dataset().reload(); });
    });
    connect(&dataset, &Dataset::sourceChanged, m_banner, &QWidget::hide);
    connect(&dataset, &Dataset::stateChanged, m_view->viewport(), qOverload<>(&QWidget::update));
}

void TablePage::goToRow(std::uint64_t row)
{
    m_chunks->goTo({row, 0}, QAbstractItemView::PositionAtCenter);
}

void TablePage::addActions(QLayout &buttons)
{
    const auto add = [this](const QString &text, const QKeySequence &keys, auto act) {
        QAction *action = addAction(text, keys);
        connect(action, &QAction::triggered, this, act);
        return action;
    };
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->addActions({
        add(tr("&Copy"), QKeySequence::Copy, [this] { copy(false); }),
        add(tr("Copy with Column &Names"), tr("Ctrl+Shift+C"), [this] { copy(true); }),
    });
    QAction *find = add(tr("&Find…"), QKeySequence::Find, [this] { m_find->activate(); });
    add(tr("Find Ne&xt"), tr("F3"), [this] { m_find->findNext(); });
    add(tr("Find Pre&vious"), tr("Shift+F3"), [this] { m_find->findPrevious(); });
    add(tr("&Go to Row…"), tr("Ctrl+G"), [this] { m_chunks->askForRow(); });
    add(tr("Column &Menu"), tr("Ctrl+M"), [this] {
        showColumnMenu(m_view->header().barsArea(int(m_view->place().column)).bottomLeft());
    });
    QAction *details = add(tr("Row &Details"), tr("Ctrl+I"), [this](bool shown) {
        m_details->setVisible(shown);
        updateDetails();
    });
    details->setCheckable(true);
    m_view->addAction(details);
    connect(m_view, &TableView::doubleClicked, details, &QAction::trigger);

    for (const auto &[action, icon] : {std::pair(find, "search"), std::pair(details, "row")}) {
        action->setIcon(theme::icon(icon));
        QToolButton *button = iconButton(icon, action->iconText());
        button->setDefaultAction(action);
        buttons.addWidget(button);
    }
}

void TablePage::copy(bool withNames)
{
    const auto block = m_view->selectedBlock();
    if (!block)
        return;
    m_banner->hide();
    const std::uint64_t rows = block->endRow - block->firstRow;
    const bool cutByWindow = rows == TableModel::windowRows && rows < m_view->table().tableRows();
    auto work = [=, this, source = dataset().source()](Job &job) -> Delivery {
        return [=, this, text = copiedText(*source, job, *block, withNames)] {
            QGuiApplication::clipboard()->setText(text);
            if (cutByWindow) {
                m_banner->showMessage(
                    Banner::Tone::Warning,
                    tr("Only rows %1 to %2 were copied. Export the table to get all of them.")
                        .arg(grouped(block->firstRow + 1), grouped(block->endRow)));
            }
        };
    };
    m_copying.start(std::move(work),
                    {.failed = [this](const Error &error) { m_banner->showError(error); }});
}

void TablePage::showColumnMenu(QPoint point)
{
    const int column = m_view->header().logicalIndexAt(point);
    if (column < 0)
        return;
    const Field field = (*dataset().schema())[std::size_t(column)];
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QAction *label = menu->addAction(tr("Use as &Label"), this, [this, field](bool on) {
        dataset().setLabel(on ? field.name : QString());
    });
    label->setCheckable(true);
    label->setChecked(dataset().label() == field.name);
    menu->addAction(tr("&Name, Type and Missing Marks…"), this,
                    [this, field] { (new ColumnDialog(dataset(), field.name, this))->open(); })
        ->setEnabled(dataset().isFile() && dataset().input().schema()->find(field.name));
    addStepsForColumn(*menu, field, [this](const Step &step) { emit stepRequested(step); });
    menu->popup(m_view->header().viewport()->mapToGlobal(point));
}

void TablePage::updateDetails()
{
    if (!m_details->isHidden())
        m_details->showRow(m_view->place().row);
}

} // namespace riffle

#include "widgets/recipe/recipe_panel.h"

#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "widgets/recipe/step_dialog.h"
#include "widgets/recipe/step_menu.h"
#include "workspace/recipe/recipe_model.h"

#include <QListView>
#include <QMenu>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

namespace riffle {

namespace {

class StepDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return {0, QStyledItemDelegate::sizeHint(option, index).height() + 12};
    }

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const bool off = index.row() > 0 && option->checkState == Qt::Unchecked;
        const QColor text = off ? theme::mutedText() : option->palette.color(QPalette::Text);
        option->font.setStrikeOut(off);
        option->palette.setColor(QPalette::Text, text);
        option->palette.setColor(QPalette::HighlightedText, text);
        option->palette.setColor(QPalette::Highlight, theme::tint(theme::accent(), 0.18));
    }
};

} // namespace

RecipePanel::RecipePanel(Workspace &workspace, QWidget *parent)
    : QWidget(parent)
    , m_list(new QListView)
    , m_hint(captionLabel(tr("Add steps here or from a column’s menu, or click a bar in a column’s "
                             "header to keep its rows.")))

    , m_exports(new QVBoxLayout)
{
    m_list->setAccessibleName(tr("Steps"));
    m_list->setItemDelegate(new StepDelegate(this));
    m_list->setWordWrap(true);
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_hint->setWordWrap(true);
    auto *add = new QPushButton(theme::icon("add"), tr("&Add Step"));
    add->setMenu(new QMenu(add));
    addAllSteps(*add->menu(), [this](const Step &step) { propose(step); });

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, theme::spacing, theme::spacing);
    layout->addLayout(toolRow());
    layout->addWidget(m_list, 1);
    layout->addWidget(m_hint);

    layout->addWidget(add);
    layout->addSpacing(theme::spacing);
    layout->addLayout(m_exports);
    setFocusProxy(m_list);

    connect(m_list, &QListView::doubleClicked, this, &RecipePanel::editSelected);
    connect(&workspace, &Workspace::currentChanged, this, &RecipePanel::showDataset);
    showDataset(workspace.current());
}

void RecipePanel::propose(const Step &step)
{
    if (isReadyToAdd(step))
        recipe()->add(step);
    else
        askForSettings(recipe()->rowForNewStep(), step, true);
}

void RecipePanel::addExport(QAction *action, bool primary)
{
    QPushButton *button = primary ? primaryButton({}) : new QPushButton;
    button->setText(QString(action->text()).remove(u'&'));
    if (action->toolTip() != action->iconText())
        button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    connect(action, &QAction::visibleChanged, button,
            [=] { button->setVisible(action->isVisible()); });
    m_exports->addWidget(button);
}

QLayout *RecipePanel::toolRow()
{
    auto *row = new QHBoxLayout;
    row->setSpacing(0);
    const auto tool = [&](const char *icon, const QString &text, const QKeySequence &keys,
                          auto act) {
        auto *action = new QAction(theme::icon(icon), text, this);
        action->setShortcut(keys);
        connect(action, &QAction::triggered, this, act);
        QToolButton *button = iconButton(icon, action->iconText());
        button->setDefaultAction(action);
        row->addWidget(button);
        return action;
    };
    const auto moveBy = [this](int rows) {
        return [this, rows] { recipe()->move(recipe()->selected(), recipe()->selected() + rows); };
    };
    m_edit = tool("settings", tr("Edit Step…"), tr("Return"), [this] { editSelected(); });
    m_up = tool("up", tr("Move Up"), tr("Ctrl+Up"), moveBy(-1));
    m_down = tool("down", tr("Move Down"), tr("Ctrl+Down"), moveBy(1));
    m_remove = tool("remove", tr("Remove Step"), QKeySequence::Delete,
                    [this] { recipe()->remove(recipe()->selected()); });
    for (QAction *action : {m_edit, m_up, m_down, m_remove}) {
        action->setShortcutContext(Qt::WidgetShortcut);
        m_list->addAction(action);
    }
    row->addStretch();
    m_undo = tool("undo", tr("&Undo"), QKeySequence::Undo, [this] { recipe()->undo(); });
    m_redo = tool("redo", tr("&Redo"), tr("Ctrl+Shift+Z"), [this] { recipe()->redo(); });
    return row;
}

void RecipePanel::showDataset(Dataset *dataset)
{
    disconnect(m_following);
    m_dataset = dataset;
    const std::unique_ptr<QItemSelectionModel> outdated(m_list->selectionModel());
    m_list->setModel(recipe());
    if (dataset) {
        m_following = connect(recipe(), &RecipeModel::changed, this, &RecipePanel::refresh);
        connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, recipe(),
                [model = recipe()](const QModelIndex &current) {
                    if (current.isValid())
                        model->select(current.row());
                });
    }
    refresh();
}

void RecipePanel::refresh()
{
    const RecipeModel *model = recipe();
    const int selected = model ? model->selected() : 0;
    const int steps = model ? int(model->steps().size()) : 0;
    setEnabled(model);
    if (model)
        m_list->setCurrentIndex(model->index(selected));
    m_hint->setVisible(steps == 0);
    m_edit->setEnabled(selected > 0 && !stepKind(model->step(selected).kind).settings.isEmpty());
    m_up->setEnabled(selected > 1);
    m_down->setEnabled(selected > 0 && selected < steps);
    m_remove->setEnabled(selected > 0);
    m_undo->setEnabled(model && model->canUndo());
    m_redo->setEnabled(model && model->canRedo());
}

void RecipePanel::askForSettings(int row, const Step &step, bool isNew)
{
    RecipeModel *model = recipe();
    model->findColumnsBefore(row, [=, this, steps = model->steps()](const Schema &columns) {
        if (model->steps().size() != steps.size())
            return;
        auto *dialog = new StepDialog(step, columns, window());
        connect(dialog, &QDialog::accepted, model,
                [=] { isNew ? model->add(dialog->step()) : model->replace(row, dialog->step()); });
        dialog->open();
    });
}

void RecipePanel::editSelected()
{
    if (m_edit->isEnabled())
        askForSettings(recipe()->selected(), recipe()->step(recipe()->selected()), false);
}

} // namespace riffle

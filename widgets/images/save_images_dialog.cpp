#include "widgets/images/save_images_dialog.h"

#include "core/wording.h"
#include "widgets/charts/save_path.h"
#include "widgets/parts/controls.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QRadioButton>

namespace riffle {

namespace {

const QLatin1String pngEnding(".png");

/// A QSpinBox would stop at two billion.
QDoubleSpinBox *positionBox(const QString &name, std::uint64_t count)
{
    auto *box = new QDoubleSpinBox;
    box->setAccessibleName(name);
    box->setDecimals(0);
    box->setGroupSeparatorShown(true);
    box->setRange(0, double(count) - 1);
    box->setEnabled(false);
    return box;
}

} // namespace

SaveImagesDialog::SaveImagesDialog(const ImageBrowser &browser, const ImageSelection &selection,
                                   const QString &suggestion, QWidget *parent)
    : QDialog(parent)
    , m_selected(browser.choiceOf(selection.spans()))
    , m_selection(new QRadioButton(tr("The &selection (%1)").arg(grouped(selection.count()))))
    , m_range(new QRadioButton(tr("&From")))
    , m_first(positionBox(tr("First image"), browser.count()))
    , m_last(positionBox(tr("Last image"), browser.count()))
    , m_form(new QComboBox)
    , m_path(new QLineEdit(suggestion))
{
    setWindowTitle(tr("Save Images"));
    m_form->addItem(tr("PNG files"), int(ImageExport::Form::Files));
    if (browser.images()->label)
        m_form->addItem(tr("PNG files, one folder a class"), int(ImageExport::Form::ClassFolders));
    m_form->addItem(tr("One contact sheet"), int(ImageExport::Form::ContactSheet));
    m_path->setAccessibleName(tr("Save to"));
    m_path->setMinimumWidth(320);
    QToolButton *choose = iconButton("folder", tr("Choose where"));
    auto *place = new QHBoxLayout;
    place->addWidget(m_path);
    place->addWidget(choose);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);

    auto *layout = new QFormLayout(this);
    layout->addRow(tr("Images"), makeChoices(browser));
    layout->addRow(tr("Save &as"), m_form);
    layout->addRow(tr("Save to"), place);
    layout->addRow(buttons);
    m_selection->setEnabled(selection.count() > 0);
    if (selection.count() > 1)
        m_selection->setChecked(true);

    connect(m_form, &QComboBox::currentIndexChanged, this, &SaveImagesDialog::fitPathToForm);
    connect(choose, &QToolButton::clicked, this, &SaveImagesDialog::browse);
    connect(m_path, &QLineEdit::textChanged, buttons, [buttons](const QString &path) {
        buttons->button(QDialogButtonBox::Save)->setEnabled(!path.isEmpty());
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QLayout *SaveImagesDialog::makeChoices(const ImageBrowser &browser)
{
    auto *all =
        new QRadioButton((browser.shownClass() ? tr("A&ll of this class (%1)") : tr("A&ll (%1)"))
                             .arg(grouped(browser.count())));
    all->setChecked(true);
    m_last->setValue(99);
    for (QDoubleSpinBox *box : {m_first, m_last})
        connect(m_range, &QRadioButton::toggled, box, &QWidget::setEnabled);
    auto *range = new QHBoxLayout;
    range->addWidget(m_range);
    range->addWidget(m_first);
    range->addWidget(plainLabel(tr("to")));
    range->addWidget(m_last);
    range->addStretch();
    auto *choices = new QVBoxLayout;
    choices->addWidget(all);
    choices->addWidget(m_selection);
    choices->addLayout(range);
    return choices;
}

ImageExport::Form SaveImagesDialog::form() const
{
    return ImageExport::Form(m_form->currentData().toInt());
}

void SaveImagesDialog::fitPathToForm()
{
    QString path = m_path->text();
    if (path.endsWith(pngEnding))
        path.chop(pngEnding.size());
    m_path->setText(form() == ImageExport::Form::ContactSheet ? path + pngEnding : path);
}

void SaveImagesDialog::browse()
{
    QString path;
    if (form() == ImageExport::Form::ContactSheet)
        path = m_replaceable =
            askSavePath(this, windowTitle(), m_path->text(), {{tr("PNG image"), "png"}});
    else
        path = QFileDialog::getExistingDirectory(this, windowTitle(),
                                                 QFileInfo(m_path->text()).path());
    if (!path.isEmpty())
        m_path->setText(path);
}

ImageExport SaveImagesDialog::request() const
{
    ImageExport request{.path = m_path->text(),
                        .form = form(),
                        .choice = {.label = m_selected.label},
                        .overwrite = m_path->text() == m_replaceable};
    if (m_selection->isChecked()) {
        request.choice = m_selected;
    } else if (m_range->isChecked()) {
        const auto [first, last] = std::minmax({m_first->value(), m_last->value()});
        request.choice.spans = {{std::uint64_t(first), std::uint64_t(last) + 1}};
    }
    return request;
}

} // namespace riffle

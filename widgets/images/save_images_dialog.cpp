#include "widgets/images/save_images_dialog.h"

#include "commands/job_commands.h"
#include "core/wording.h"
#include "widgets/export/destination.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/dialogs.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QRadioButton>

namespace riffle {

namespace {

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
                                   const Dataset &dataset, QString colourMap, QWidget *parent)
    : QDialog(parent)
    , m_colourMap(std::move(colourMap))
    , m_selected(browser.choiceOf(selection.spans()))
    , m_selection(new QRadioButton(tr("The &selection (%1)").arg(grouped(selection.count()))))
    , m_range(new QRadioButton(tr("&From")))
    , m_first(positionBox(tr("First image"), browser.count()))
    , m_last(positionBox(tr("Last image"), browser.count()))
    , m_form(new QComboBox)
    , m_destination(new Destination(suggestedStem(dataset, "-images")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Save Images"));
    m_form->addItem(tr("PNG files"), int(ImageExport::Form::Files));
    if (browser.images()->label)
        m_form->addItem(tr("PNG files, one folder a class"), int(ImageExport::Form::ClassFolders));
    m_form->addItem(tr("One contact sheet"), int(ImageExport::Form::ContactSheet));
    QPushButton *save = primaryButton(tr("Save"));
    setMinimumWidth(520);

    auto *layout = new QFormLayout(this);
    layout->addRow(tr("Images"), makeChoices(browser));
    addField(*layout, tr("F&ormat"), m_form);
    addField(*layout, tr("Save &as"), m_destination);
    layout->addRow(dialogButtons(*this, save, [this, &dataset, options = browser.options()] {
        if (dataset.isPreview())
            throw Error({}, tr("No command applies steps and saves images at once."),
                        tr("Export the table first, and open that."));
        return commandToSaveImages(dataset.spec(), options, request());
    }));
    m_selection->setEnabled(selection.count() > 0);
    if (selection.count() > 1)
        m_selection->setChecked(true);

    const auto fitEnding = [this] {
        m_destination->setEnding(
            QString::fromLatin1(form() == ImageExport::Form::ContactSheet ? ".png" : ""));
    };
    connect(m_form, &QComboBox::currentIndexChanged, this, fitEnding);
    connect(m_destination, &Destination::changed, save,
            [this, save] { save->setEnabled(!m_destination->path().isEmpty()); });
    fitEnding();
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

ImageExport SaveImagesDialog::request() const
{
    ImageExport request{.path = m_destination->path(),
                        .form = form(),
                        .choice = {.label = m_selected.label},
                        .colourMap = m_colourMap,
                        .overwrite = m_destination->replaces()};
    if (m_selection->isChecked()) {
        request.choice = m_selected;
    } else if (m_range->isChecked()) {
        const auto [first, last] = std::minmax({m_first->value(), m_last->value()});
        request.choice.spans = {{std::uint64_t(first), std::uint64_t(last) + 1}};
    }
    return request;
}

} // namespace riffle

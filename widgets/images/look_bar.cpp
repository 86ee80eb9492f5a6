#include "widgets/images/look_bar.h"

#include "widgets/images/image_grid.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QSlider>

namespace riffle {

namespace {

constexpr int pixelsPerZoomStep = ImageGrid::smallestSide / 2;

} // namespace

LookBar::LookBar(ImageBrowser &browser, int side)
    : m_browser(browser)
    , m_column(new QComboBox)
    , m_shape(new QComboBox)
    , m_transpose(new QCheckBox(tr("Transpose")))
    , m_colours(new QComboBox)
    , m_zoom(new QSlider(Qt::Horizontal))
{
    m_column->setAccessibleName(tr("Column"));
    m_shape->setEditable(true);
    m_shape->setInsertPolicy(QComboBox::NoInsert);
    m_shape->setCompleter(nullptr);
    m_shape->setMinimumContentsLength(9);
    m_shape->setToolTip(tr("Height × width, with 3 before or after them for colour"));
    m_colours->addItems(colourMapNames());
    m_zoom->setRange(ImageGrid::smallestSide / pixelsPerZoomStep,
                     ImageGrid::largestSide / pixelsPerZoomStep);
    m_zoom->setValue(side / pixelsPerZoomStep);
    m_zoom->setPageStep(2);
    m_zoom->setMaximumWidth(160);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    const auto addNamed = [layout](const QString &name, QWidget *control) {
        control->setAccessibleName(name);
        layout->addWidget(captionLabel(name));
        layout->addWidget(control);
        layout->addSpacing(theme::spacing);
    };
    layout->addWidget(m_column);
    addNamed(tr("Shape"), m_shape);
    addNamed(tr("Colours"), m_colours);
    layout->addWidget(m_transpose);
    layout->addStretch();
    addNamed(tr("Zoom"), m_zoom);

    connect(&browser, &ImageBrowser::reset, this, &LookBar::showSet);
    connect(m_column, &QComboBox::textActivated, this,
            [this](const QString &column) { m_browser.setOptions({.column = column}); });
    connect(m_shape, &QComboBox::activated, this, &LookBar::chooseShape);
    connect(m_shape->lineEdit(), &QLineEdit::editingFinished, this, &LookBar::chooseShape);
    connect(m_transpose, &QCheckBox::clicked, this, [this](bool transposed) {
        ImageOptions options = m_browser.options();
        options.transposed = transposed;
        m_browser.setOptions(options);
    });
    connect(m_colours, &QComboBox::currentTextChanged, this,
            [this](const QString &name) { emit colourMapChanged(colourMapNamed(name)); });
    connect(m_zoom, &QSlider::valueChanged, this,
            [this](int steps) { emit sideChanged(steps * pixelsPerZoomStep); });
    showSet();
}

QString LookBar::colourMap() const
{
    return m_colours->currentText();
}

void LookBar::zoom(int steps)
{
    m_zoom->setValue(m_zoom->value() + steps);
}

void LookBar::showSet()
{
    const std::shared_ptr<const ImageSet> &set = m_browser.images();
    setEnabled(set != nullptr);
    m_column->clear();
    m_shape->clear();
    if (set) {
        const std::shared_ptr<const Schema> schema = set->source->schema();
        m_column->addItems(imageColumns(*schema));
        m_column->setCurrentText((*schema)[set->columns[0]].name);
        QStringList shapes{set->stored.toString()};
        for (const ImageShape &shape : shapesWith(set->stored.values()))
            shapes << shape.toString();
        shapes.removeDuplicates();
        m_shape->addItems(shapes);
        m_transpose->setChecked(set->transposed);
        m_colours->setEnabled(set->stored.channels == 1);
    }
    m_column->setVisible(m_column->count() > 1);
}

void LookBar::chooseShape()
{
    ImageOptions options = m_browser.options();
    try {
        options.shape = parseImageShape(m_shape->currentText());
    } catch (const Error &error) {
        emit refused(error);
        return;
    }
    if (m_browser.images() && options.shape != m_browser.images()->stored)
        m_browser.setOptions(options);
}

} // namespace riffle

#include "widgets/images/images_page.h"

#include "core/wording.h"
#include "storage/output_file.h"
#include "widgets/images/image_charts.h"
#include "widgets/images/image_grid.h"
#include "widgets/images/image_view.h"
#include "widgets/images/look_bar.h"
#include "widgets/images/mean_images.h"
#include "widgets/images/save_images_dialog.h"
#include "widgets/parts/banner.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "workspace/recipe/training_planner.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QShortcut>
#include <QSplitter>
#include <QTabWidget>

namespace riffle {

ImagesPage::ImagesPage(Dataset &dataset, Workspace &workspace)
    : Page(dataset, workspace)
    , m_browser(dataset)
    , m_banner(new Banner(this))
    , m_grid(new ImageGrid(m_browser))
    , m_look(new LookBar(m_browser, m_grid->side()))
    , m_class(new QComboBox)
    , m_goTo(new QLineEdit)
    , m_count(captionLabel())
    , m_labelFile(new QPushButton(tr("Labels…")))
    , m_save(new QPushButton(theme::icon("save"), tr("Save Images…")))
{
    auto *splitter = new QSplitter;
    splitter->addWidget(m_grid);
    splitter->addWidget(makeDetails());
    splitter->setStretchFactor(0, 2);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({640, 360});
    splitter->setChildrenCollapsible(false);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme::spacing, theme::spacing, theme::spacing, theme::spacing);
    layout->addWidget(m_banner);
    layout->addLayout(makeToolBar());
    layout->addWidget(splitter, 1);
    layout->addWidget(m_look);
    setFocusProxy(m_grid);

    connect(&m_browser, &ImageBrowser::failed, this, [this](const Error &error) {
        // The tab already shows what stopped the dataset's own scan.
        if (!this->dataset().error())
            m_banner->showError(error);
    });
    connect(&m_browser, &ImageBrowser::reset, m_banner, &QWidget::hide);
    connect(&m_browser, &ImageBrowser::reset, this, &ImagesPage::showClasses);
    connect(&m_browser, &ImageBrowser::summaryChanged, this, &ImagesPage::showClasses);
    connect(&m_browser, &ImageBrowser::countChanged, this, [this] {
        if (!m_grid->current())
            m_grid->pick(0);
        showCount();
    });
    connect(m_grid, &ImageGrid::selectionChanged, this, &ImagesPage::showCount);
    connect(m_grid, &ImageGrid::picked, &m_browser, &ImageBrowser::inspect);
    connect(m_grid, &ImageGrid::activated, this, [this](quint64 position) {
        if (const Thumbnail *thumbnail = m_browser.thumbnails().at(position))
            emit rowRequested(thumbnail->row);
    });
    connect(m_grid, &ImageGrid::zoomRequested, m_look, &LookBar::zoom);
    connect(m_look, &LookBar::sideChanged, m_grid, &ImageGrid::setSide);
    connect(m_look, &LookBar::colourMapChanged, m_grid, &ImageGrid::setColourMap);
    connect(m_look, &LookBar::refused, m_banner, &Banner::showError);
    new QShortcut(QKeySequence::ZoomIn, this, [this] { m_look->zoom(1); });
    new QShortcut(QKeySequence::ZoomOut, this, [this] { m_look->zoom(-1); });
    showClasses();
    showCount();
}

bool ImagesPage::comesFirst(const Dataset &dataset)
{
    return dataset.schema()->size() <= 2 && hasImageColumn(*dataset.schema());
}

QLayout *ImagesPage::makeToolBar()
{
    m_class->setAccessibleName(tr("Class"));
    m_class->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_class->setMaximumWidth(220);
    m_goTo->setAccessibleName(tr("Go to image"));
    m_goTo->setPlaceholderText(tr("Go to image"));
    m_goTo->setToolTip(tr("The first image has the index 0"));
    m_goTo->setMaximumWidth(120);
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_labelFile->setToolTip(tr("Choose the file with these images' labels"));
    connect(m_class, &QComboBox::activated, this, [this](int index) {
        m_browser.showClass(index == 0 ? std::nullopt
                                       : std::optional(m_class->itemData(index).toString()));
    });
    connect(m_goTo, &QLineEdit::returnPressed, this, &ImagesPage::goToImage);
    connect(m_labelFile, &QPushButton::clicked, this, &ImagesPage::chooseLabelFile);
    connect(m_save, &QPushButton::clicked, this, &ImagesPage::askWhatToSave);

    auto *bar = new QHBoxLayout;
    bar->addWidget(m_class);
    bar->addWidget(m_goTo);
    bar->addWidget(m_count, 1);
    bar->addWidget(m_labelFile);
    bar->addWidget(m_save);
    return bar;
}

QWidget *ImagesPage::makeDetails()
{
    auto *view = new ImageView;
    auto *means = new MeanImages(m_browser);
    auto *tabs = new QTabWidget;
    tabs->setMinimumWidth(240);
    tabs->addTab(view, tr("Image"));
    tabs->addTab(means, tr("Means"));
    tabs->addTab(new ImageCharts(m_browser), tr("Charts"));
    connect(&m_browser, &ImageBrowser::inspected, view, &ImageView::showImage);
    connect(&m_browser, &ImageBrowser::reset, view, [view] { view->showImage({}); });
    connect(means, &MeanImages::chosen, view, [view, tabs](const FullImage &image) {
        view->showImage(image);
        tabs->setCurrentWidget(view);
    });
    connect(m_look, &LookBar::colourMapChanged, view, &ImageView::setColourMap);
    connect(m_look, &LookBar::colourMapChanged, means, &MeanImages::setColourMap);
    return tabs;
}

void ImagesPage::showClasses()
{
    const std::vector<ImageClass> &classes = m_browser.summary().classes;
    if (m_class->count() != int(classes.size()) + 1) {
        m_class->clear();
        m_class->addItem(tr("All classes"));
        for (const ImageClass &one : classes) {
            const QString name = m_browser.images()->nameOf(one.label);
            m_class->addItem(name == one.label && !name.isEmpty() ? tr("Class %1").arg(name) : name,
                             one.label);
        }
    }
    const std::optional<QString> &shown = m_browser.shownClass();
    m_class->setCurrentIndex(shown ? m_class->findData(*shown) : 0);
    m_class->setEnabled(!classes.empty());
}

void ImagesPage::showCount()
{
    QString text = counted(m_browser.count(), tr("image"), tr("images"));
    if (const std::uint64_t selected = m_grid->selection().count(); selected > 1)
        text += tr(", %1 selected").arg(grouped(selected));
    m_count->setText(text);
    m_save->setEnabled(m_browser.count() > 0);
    const QString format = dataset().source() ? dataset().source()->format() : QString();
    m_labelFile->setVisible(dataset().isFile() && (format == u"idx" || format == u"npy"));
}

void ImagesPage::goToImage()
{
    bool isNumber = false;
    const std::uint64_t row = locale().toULongLong(m_goTo->text(), &isNumber);
    if (!isNumber || row >= dataset().rows()) {
        return m_banner->showMessage(
            Banner::Tone::Warning,
            tr("Give an index from 0 to %1.")
                .arg(grouped(std::max<std::uint64_t>(dataset().rows(), 1) - 1)));
    }
    m_banner->hide();
    if (m_browser.shownClass())
        m_browser.showClass(std::nullopt);
    m_grid->pick(row);
    m_grid->setFocus();
    m_goTo->clear();
}

void ImagesPage::chooseLabelFile()
{
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Choose the Label File"), QFileInfo(dataset().spec().paths.value(0)).path());
    if (!path.isEmpty())
        dataset().applyFix({{}, {{"labelFile", path}}});
}

void ImagesPage::askWhatToSave()
{
    auto *dialog =
        new SaveImagesDialog(m_browser, m_grid->selection(), dataset(), m_look->colourMap(), this);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, set = m_browser.images()] { save(set, dialog->request()); });
    dialog->open();
}

void ImagesPage::save(const std::shared_ptr<const ImageSet> &set, const ImageExport &request)
{
    const auto write = [this, set, request, spec = dataset().spec()](Job &job) -> Delivery {
        requireNotAnInput(request.path, filesOf(spec));
        return [this, path = request.path, count = exportImages(*set, request, job)] {
            m_banner->showWritten(
                tr("Saved %1 to %2.").arg(counted(count, tr("image"), tr("images")), path), path);
        };
    };
    QueuedJob *job =
        workspace().jobs().add(tr("Saving images of %1").arg(dataset().title()), this, write);
    connect(job, &QueuedJob::failed, m_banner, &Banner::showError);
}

} // namespace riffle

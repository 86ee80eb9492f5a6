#pragma once

#include "images/image_export.h"
#include "widgets/page/page.h"
#include "workspace/images/image_browser.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace riffle {

class Banner;
class ImageGrid;
class LookBar;

/// A dataset's rows as pictures.
class ImagesPage : public Page
{
    Q_OBJECT

public:
    ImagesPage(Dataset &dataset, Workspace &workspace);

    static bool appliesTo(const Dataset &dataset) { return holdsImages(*dataset.schema()); }
    /// For a table that has a tensor of two dimensions or more, and at most a label beside it.
    static bool comesFirst(const Dataset &dataset);

    ImageBrowser &browser() { return m_browser; }

private:
    QLayout *makeToolBar();
    QWidget *makeDetails();
    void showClasses();
    void showCount();
    void goToImage();
    void chooseLabelFile();
    void askWhatToSave();
    void save(const std::shared_ptr<const ImageSet> &set, const ImageExport &request);

    ImageBrowser m_browser;
    Banner *m_banner;
    ImageGrid *m_grid;
    LookBar *m_look;
    QComboBox *m_class;
    QLineEdit *m_goTo;
    QLabel *m_count;
    QPushButton *m_labelFile;
    QPushButton *m_save;
};

} // namespace riffle

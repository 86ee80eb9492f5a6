#pragma once

#include "images/image_export.h"
#include "workspace/images/image_browser.h"
#include "workspace/images/image_selection.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QRadioButton;

namespace riffle {

class Destination;

/// Asks which of the images shown to save, in what form, and where. It deletes itself when closed.
class SaveImagesDialog : public QDialog
{
    Q_OBJECT

public:
    SaveImagesDialog(const ImageBrowser &browser, const ImageSelection &selection,
                     const Dataset &dataset, QString colourMap, QWidget *parent);

    ImageExport request() const;

private:
    QLayout *makeChoices(const ImageBrowser &browser);
    ImageExport::Form form() const;

    QString m_colourMap;
    ImageChoice m_selected;
    QRadioButton *m_selection;
    QRadioButton *m_range;
    QDoubleSpinBox *m_first;
    QDoubleSpinBox *m_last;
    QComboBox *m_form;
    Destination *m_destination;
};

} // namespace riffle

#pragma once

#include "images/image_export.h"
#include "workspace/images/image_browser.h"
#include "workspace/images/image_selection.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QRadioButton;

namespace riffle {

/// Asks which of the images shown to save, in what form, and where.
class SaveImagesDialog : public QDialog
{
    Q_OBJECT

public:
    /// `suggestion` is a path with no ending.
    SaveImagesDialog(const ImageBrowser &browser, const ImageSelection &selection,
                     const QString &suggestion, QWidget *parent);

    ImageExport request() const;

private:
    QLayout *makeChoices(const ImageBrowser &browser);
    ImageExport::Form form() const;
    void fitPathToForm();
    void browse();

    ImageChoice m_selected;
    QRadioButton *m_selection;
    QRadioButton *m_range;
    QDoubleSpinBox *m_first;
    QDoubleSpinBox *m_last;
    QComboBox *m_form;
    QLineEdit *m_path;
    QString m_replaceable; ///< The file that the user has agreed to replace.
};

} // namespace riffle

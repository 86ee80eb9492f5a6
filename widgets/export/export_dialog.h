#pragma once

#include "workspace/dataset.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace riffle {

class Destination;
class ShardChoice;

/// Asks where and in which format a recipe's result is to be written as one table.
class ExportDialog : public QDialog
{
    Q_OBJECT

public:
    enum class Order : std::uint8_t { Kept, Shuffled };

    ExportDialog(Dataset &dataset, Order order, QWidget *parent);

    /// The dataset's recipe, completed by the choices.
    Recipe recipe() const;

private:
    const Format &chosenFormat() const;
    void followFormat();

    Recipe m_recipe;
    QString m_label;
    Order m_order;
    QFormLayout *m_form;
    QComboBox *m_format;
    QComboBox *m_compression;
    QComboBox *m_codec;
    QCheckBox *m_samoa;
    ShardChoice *m_shards;
    QLineEdit *m_seed;
    Destination *m_destination;
};

} // namespace riffle

#pragma once

#include "recipe/shards/shard_size.h"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace riffle {

/// Whether an export is cut into shards, and how large they are.
class ShardChoice : public QWidget
{
public:
    explicit ShardChoice(QWidget *parent = nullptr);

    ShardSize chosen() const;

private:
    QComboBox *m_kind;
    QSpinBox *m_amount;
};

} // namespace riffle

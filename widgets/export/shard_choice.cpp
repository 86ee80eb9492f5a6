#include "widgets/export/shard_choice.h"

#include "core/resources.h"
#include "core/wording.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QSpinBox>

namespace riffle {

namespace {

enum ShardKind : std::uint8_t { Uncut, ByRows, BySize };

} // namespace

ShardChoice::ShardChoice(QWidget *parent)
    : QWidget(parent)
    , m_kind(new QComboBox)
    , m_amount(new QSpinBox)
{
    m_kind->addItems({riffle::tr("None"), riffle::tr("By rows"), riffle::tr("By size")});
    m_kind->setAccessibleName(riffle::tr("Shards"));
    m_kind->setToolTip(riffle::tr("Write a folder of numbered pieces instead of one large file"));
    m_amount->setAccessibleName(riffle::tr("Size of each shard"));
    m_amount->setRange(1, INT_MAX);
    m_amount->setGroupSeparatorShown(true);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_kind, 1);
    row->addWidget(m_amount);
    m_amount->hide();
    setFocusProxy(m_kind);
    connect(m_kind, &QComboBox::currentIndexChanged, this, [this](int kind) {
        m_amount->setVisible(kind != Uncut);
        m_amount->setSuffix(kind == ByRows ? riffle::tr(" rows each") : riffle::tr(" MiB each"));
        m_amount->setValue(kind == ByRows ? 1'000'000 : 256);
    });
}

ShardSize ShardChoice::chosen() const
{
    const auto amount = std::uint64_t(m_amount->value());
    return {.rows = m_kind->currentIndex() == ByRows ? amount : 0,
            .bytes = m_kind->currentIndex() == BySize ? amount * MiB : 0};
}

} // namespace riffle

#include "widgets/table/chunk_bar.h"

#include "core/wording.h"
#include "widgets/parts/controls.h"
#include "widgets/parts/theme.h"
#include "workspace/settings/settings.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QSpinBox>

namespace riffle {

namespace {

constexpr auto chunkRowsSetting = "table/chunkRows";

} // namespace

ChunkBar::ChunkBar(const Dataset &dataset, TableView &view, QWidget *parent)
    : QWidget(parent)
    , m_dataset(dataset)
    , m_view(view)
    , m_previous(iconButton("previous", tr("Previous chunk")))
    , m_chunk(plainLabel())
    , m_next(iconButton("next", tr("Next chunk")))
    , m_size(new QSpinBox)
    , m_row(new QLineEdit)
    , m_hint(captionLabel())
{
    m_previous->setShortcut(QKeySequence::Back);
    m_next->setShortcut(QKeySequence::Forward);
    m_size->setAccessibleName(tr("Rows in a chunk"));
    m_size->setRange(1, 999'999'999);
    m_size->setStepType(QSpinBox::AdaptiveDecimalStepType);
    m_size->setGroupSeparatorShown(true);
    m_size->setAlignment(Qt::AlignRight);
    m_size->setValue(storedSetting(chunkRowsSetting, 2500).toInt());
    m_row->setAccessibleName(tr("Go to row"));
    m_row->setPlaceholderText(tr("Go to row"));
    m_row->setValidator(
        new QRegularExpressionValidator(QRegularExpression("[0-9][0-9,.' ]{0,18}"), this));
    m_row->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 14);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget *part : std::initializer_list<QWidget *>{m_previous, m_chunk, m_next, m_size})
        layout->addWidget(part);
    layout->addWidget(captionLabel(tr("rows each")));
    layout->addSpacing(theme::spacing);
    layout->addWidget(m_row);
    layout->addWidget(m_hint, 1);

    connect(m_previous, &QToolButton::clicked, this, [this] { step(-1); });
    connect(m_next, &QToolButton::clicked, this, [this] { step(1); });
    connect(m_size, &QSpinBox::valueChanged, this, [this](int rows) {
        storeSetting(chunkRowsSetting, rows);
        refresh();
    });
    connect(m_row, &QLineEdit::returnPressed, this, &ChunkBar::goToTypedRow);
    connect(&view, &TableView::placeChanged, this, &ChunkBar::refresh);
    connect(&dataset, &Dataset::stateChanged, this, &ChunkBar::refresh);
    refresh();
}

void ChunkBar::goTo(CellPlace cell, QAbstractItemView::ScrollHint hint)
{
    m_awaited.reset();
    const std::uint64_t rows = m_view.table().tableRows();
    m_view.showCell(cell, hint);
    if (cell.row < rows)
        return;
    if (m_dataset.state() == ScanState::Ready) {
        m_hint->setText(tr("The last row is %1.").arg(grouped(rows)));
    } else {
        m_awaited = cell;
        refresh();
    }
}

void ChunkBar::askForRow()
{
    m_row->setFocus();
    m_row->selectAll();
}

std::uint64_t ChunkBar::chunkRows() const
{
    return std::uint64_t(m_size->value());
}

void ChunkBar::step(int chunks)
{
    const CellPlace here = m_view.place();
    goTo({(here.row / chunkRows() + std::uint64_t(chunks)) * chunkRows(), here.column},
         QAbstractItemView::PositionAtTop);
}

void ChunkBar::goToTypedRow()
{
    const qulonglong number = m_row->text().remove(QRegularExpression("\\D")).toULongLong();
    m_view.setFocus();
    goTo({std::max(number, 1ULL) - 1, m_view.place().column}, QAbstractItemView::PositionAtTop);
}

void ChunkBar::refresh()
{
    const std::uint64_t rows = m_view.table().tableRows();
    const bool allKnown = m_dataset.state() == ScanState::Ready;
    if (m_awaited && (m_awaited->row < rows || allKnown))
        return goTo(*m_awaited, QAbstractItemView::PositionAtTop);

    const std::uint64_t chunk = m_view.place().row / chunkRows() + 1;
    const std::uint64_t chunks = std::max<std::uint64_t>((rows + chunkRows() - 1) / chunkRows(), 1);
    m_chunk->setText((allKnown ? tr("Chunk %1 of %2") : tr("Chunk %1 of %2+"))
                         .arg(grouped(chunk), grouped(chunks)));
    m_previous->setEnabled(chunk > 1);
    m_next->setEnabled(chunk < chunks);
    m_hint->setText(
        m_awaited ? tr("Waiting for the scan to reach row %1…").arg(grouped(m_awaited->row + 1))
                  : QString());
}

} // namespace riffle

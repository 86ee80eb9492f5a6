#include "widgets/table/row_details.h"

#include "core/wording.h"
#include "widgets/parts/theme.h"

#include <QHeaderView>

namespace riffle {

RowDetails::RowDetails(const Dataset &dataset, QWidget *parent)
    : QTreeWidget(parent)
    , m_dataset(dataset)
{
    setAccessibleName(tr("Row details"));
    setHeaderLabels({tr("Column"), tr("Value")});
    setRootIsDecorated(false);
    setAlternatingRowColors(true);
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
    connect(&dataset, &Dataset::sourceChanged, this, [this] {
        m_fetch.drop();
        m_row.reset();
        clear();
    });
}

void RowDetails::showRow(std::uint64_t row)
{
    if (!m_dataset.source() || row >= m_dataset.rowLimit() || std::exchange(m_row, row) == row)
        return;
    auto work = [this, source = m_dataset.source(), row](Job &job) -> Delivery {
        const std::shared_ptr cells = fetchRows(*source, job, row, 1, Cells::Texts);
        return [this, cells] { fill(*cells); };
    };
    m_fetch.start(std::move(work), {.failed = [this](const Error &) { clear(); }}, 1);
}

void RowDetails::fill(const StoredBatch &row)
{
    constexpr std::size_t longestValue = 4000;
    constexpr std::size_t mostWrappedValues = 500;
    const std::size_t columns = row.rows() == 0 ? 0 : row.schema().size();
    QList<QTreeWidgetItem *> items;
    for (std::size_t column = 0; column < columns; ++column) {
        const std::string_view text = row.column(column).texts[0];
        const QString value = toQString(text.substr(0, longestValue));
        auto *item = new QTreeWidgetItem(
            {row.schema()[column].name, text.size() > longestValue ? value + u'…' : value});
        item->setForeground(0, theme::mutedText());
        item->setTextAlignment(0, Qt::AlignTop);
        if (row.column(column).missing[0]) {
            item->setText(1, tr("missing"));
            item->setForeground(1, theme::mutedText());
        }
        items << item;
    }
    setUniformRowHeights(columns > mostWrappedValues);
    headerItem()->setText(1, tr("Row %1").arg(grouped(row.firstRow + 1)));
    clear();
    addTopLevelItems(items);
}

} // namespace riffle

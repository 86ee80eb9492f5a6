#pragma once

#include "steps/shuffle_report.h"
#include "workspace/background.h"

#include <QWidget>

namespace riffle {

class ChartView;
class ColumnChoice;

/// What a shuffle did: the rows in and out, their checksums, and a column against row position
/// before and after.
class ShuffleReportView : public QWidget
{
    Q_OBJECT

public:
    /// Starts with `column`, or with the last one if the table has none of that name.
    ShuffleReportView(ShuffleReport report, const QString &column, QWidget *parent = nullptr);

private:
    void loadSamples(const QString &column);
    void showColumn();

    ShuffleReport m_report;
    std::shared_ptr<const StoredBatch> m_rowsBefore;
    std::shared_ptr<const StoredBatch> m_rowsAfter;
    ColumnChoice *m_column;
    ChartView *m_before;
    ChartView *m_after;
    Background m_loading;
};

} // namespace riffle

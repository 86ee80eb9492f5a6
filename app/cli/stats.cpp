#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "core/wording.h"
#include "statistics/figure_text.h"
#include "statistics/figures.h"
#include "statistics/summarise.h"
#include "storage/output_file.h"

#include <QJsonDocument>

namespace riffle::cli {

namespace {

void printClasses(const TableSummary &summary)
{
    QList<QStringList> table{{tr("Column"), summary.options.by, tr("Count"), tr("Missing"),
                              tr("Mean"), tr("Std"), tr("Min"), tr("Max")}};
    for (std::size_t i = 0; i < summary.columns.size(); ++i) {
        const ColumnSummary &column = summary.columns[i];
        for (const ClassSummary &group : summary.classes) {
            const TotalsText text(group.columns[i], column.valueType);
            table << QStringList{&group == &summary.classes.front() ? column.name : QString(),
                                 labelText(group),
                                 text.count,
                                 text.missing,
                                 text.mean,
                                 text.deviation,
                                 text.min,
                                 text.max};
        }
    }
    printLine({});
    printTable(table, {false, false, true, true, true, true, true, true});
}

void printErrorBounds(const TableSummary &summary)
{
    QList<QStringList> table{{tr("Estimated"), tr("Median"), tr("Distinct")}};
    for (const ColumnSummary &column : summary.columns) {
        if (column.hasEstimates())
            table << QStringList{column.name, quantileText(column, column.median(), true),
                                 distinctText(column, true)};
    }
    if (table.size() > 1) {
        printLine({});
        printTable(table, {false, true, true});
    }
}

class Stats final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        m_reading.declare(arguments);
        arguments.flag(
            "--basic", m_options.basic,
            tr("Leave out quantiles and distinct and frequent values, which is quicker"));
        arguments.option("--weight", "COL", m_options.weight,
                         tr("Weigh each row by this column in means and deviations"));
        arguments.flag("--unweighted", m_options.unweighted,
                       tr("Ignore the weights that the file marks"));
        arguments.option("--by", "COL", m_options.by, tr("Also give the figures of each class"));
        arguments.option("-o,--output", "OUT", m_output,
                         tr("Save the figures, as JSON if OUT ends in .json and otherwise as CSV"));
        arguments.flag("--force", m_force, tr("Replace OUT if it exists"));
    }

    void run(Job &job) override
    {
        std::optional<OutputFile> output;
        if (!m_output.isEmpty() && m_output != u"-") {
            if (isFollowing())
                throw Error::wrongCall(tr("--follow never ends, so it has no figures to save."));
            requireNotAnInput(m_output, filesOf(m_reading.spec()));
            output.emplace(m_output, m_force);
        }
        const auto source = m_reading.open(job);
        job.beginStage(tr("Scanning"));
        SnapshotHandler onSnapshot;
        if (isFollowing())
            onSnapshot = [this](const TableSummary &partial) { printFigures(partial); };
        const TableSummary summary =
            summarise(*source, job, m_options, onSnapshot, std::chrono::seconds(1));

        if (output) {
            output->write(figuresForFile(summary, m_output).toStdString());
            output->commit();
        }
        printFigures(summary);
        m_reading.report(*source);
    }

private:
    bool isFollowing() const { return m_reading.spec().options.follow; }

    void printFigures(const TableSummary &summary) const
    {
        if (json && isFollowing()) {
            printLine(QString::fromUtf8(
                QJsonDocument(figuresAsJson(summary)).toJson(QJsonDocument::Compact)));
        } else if (json) {
            printJson(figuresAsJson(summary));
        } else if (m_output == u"-") {
            print(figuresAsCsv(summary).toStdString());
        } else {
            printLine(printable(certaintyText(summary)) + QStringLiteral(".\n"));
            const Overview overview(summary);
            printTable(overview.lines, overview.isNumber);
            printErrorBounds(summary);
            if (!summary.classes.empty())
                printClasses(summary);
        }
    }

    Reading m_reading;
    SummaryOptions m_options;
    QString m_output;
    bool m_force = false;
};

} // namespace

std::unique_ptr<Command> statsCommand()
{
    return std::make_unique<Stats>();
}

} // namespace riffle::cli

#include "checks/check.h"

#include "checks/report/html_report.h"
#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "cli/frame/test_rows.h"
#include "core/wording.h"
#include "library/known_table.h"
#include "recipe/recipe.h"
#include "storage/output_file.h"

namespace riffle::cli {

namespace {

void printReport(const CheckReport &report)
{
    printLine(printable(report.scope()) + u'\n');
    if (report.findings.isEmpty())
        printLine(tr("Nothing was found that would spoil training.\n"));
    for (const Finding &finding : report.findings) {
        printLine(QStringLiteral("%1 (%2)\n  %3")
                      .arg(finding.title(), finding.kindName(), printable(finding.message)));
        if (!finding.remedies.isEmpty())
            printLine("  " + printable(finding.remediesInWords()));
        printLine({});
    }
    if (report.baseline)
        printLine(report.baseline->verdict());
}

class Check final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        m_reading.declare(arguments);
        arguments.option("--label", "COL", m_label,
                         tr("The column to predict (guessed unless given)"));
        m_test.declare(arguments, tr("Test rows to compare the table with"));
        arguments.repeated(
            "--drop", "COL,...",
            [this](const QString &list) { m_dropped += list.split(u',', Qt::SkipEmptyParts); },
            tr("Columns that will not be trained on"));
        arguments.option("-o,--report", "OUT", m_output,
                         tr("Save the findings, statistics and charts as an HTML file"));
        arguments.flag("--force", m_force, tr("Replace OUT if it exists"));
    }

    void run(Job &job) override
    {
        const SourceSpec spec = m_test.completed(m_reading.spec(), !m_label.isEmpty(), job);
        if (spec.options.follow)
            throw Error::wrongCall(
                tr("The checks need the whole table, so they cannot follow it."));
        const std::optional<SourceSpec> test = m_test.specFor(spec, job);
        std::optional<OutputFile> output;
        if (!m_output.isEmpty()) {
            requireNotAnInput(m_output, filesOf(spec) + filesOf(test.value_or(SourceSpec())));
            output.emplace(m_output, m_force);
        }

        job.beginStage(tr("Reading"));
        const auto source = openSource(spec, job);
        for (const QString &column : m_dropped)
            source->schema()->indexOf(column);
        const CheckReport report = check({.table = source,
                                          .test = test ? openSource(*test, job) : nullptr,
                                          .label = m_label,
                                          .leftOut = m_dropped},
                                         job);
        if (output) {
            const auto known = knownTable(spec);
            const Provenance provenance{Recipe{.source = spec}.toJson(),
                                        known ? known->citation : QString()};
            output->write(reportAsHtml(report, provenance).toStdString());
            output->commit();
        }
        if (json)
            printJson(report.toJson());
        else
            printReport(report);
        m_reading.report(*source);
    }

private:
    Reading m_reading;
    QString m_label;
    TestRows m_test;
    QStringList m_dropped;
    QString m_output;
    bool m_force = false;
};

} // namespace

std::unique_ptr<Command> checkCommand()
{
    return std::make_unique<Check>();
}

} // namespace riffle::cli

#include "checks/report/html_report.h"

#include "checks/report/chart_svg.h"
#include "core/wording.h"
#include "statistics/figure_text.h"

#include <QJsonDocument>

namespace riffle {

namespace {

constexpr std::size_t mostChartedColumns = 100;

constexpr const char *reportHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1d2129; --faint: #667085; --rule: #e0e2e6;
        --paper: #fff; --panel: #f6f7f9; --blue: #2563d9 }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e4e6eb; --faint: #a0a7b4; --rule: #383c44; --paper: #1b1d21; --panel: #24272d;
          --blue: #5b8ff0 }
}
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
       max-width: 1040px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { margin-top: 2em; border-bottom: 1px solid var(--rule) }
h3 { margin: 0 }
section { border-left: 4px solid #b26a00; background: var(--panel); padding: .8em 1em;
          margin: 1.2em 0; break-inside: avoid }
section.grave { border-color: #cc2f3b }
section p { margin: .2em 0 .6em }
footer { font-weight: 600 }
.wide, pre { overflow-x: auto; margin-bottom: 1em }
table { border-collapse: collapse; font-size: 13px; white-space: nowrap }
body > .wide table { width: 100% }
th, td { padding: .2em .7em; text-align: left; border-bottom: 1px solid var(--rule) }
.number { text-align: right; font-variant-numeric: tabular-nums }
pre { background: var(--panel); padding: 1em; font-size: 13px }
svg { max-width: 100%; margin: .6em 0; vertical-align: top }
text { font-size: 11px; fill: var(--faint) }
.title { font-size: 13px; font-weight: 600; fill: var(--ink) }
.figure { fill: var(--ink); pointer-events: none }
.rule { stroke: var(--rule) }
.line { fill: none; stroke: currentColor; stroke-width: 2 }
.points { stroke: currentColor; stroke-width: 4; stroke-linecap: round; opacity: .6 }
.bars, .band, rect { fill: currentColor }
.band { opacity: .18 }
.c0 { color: var(--blue) } .c1 { color: #e07b17 } .c2 { color: #15967d } .c3 { color: #c2418f }
.c4 { color: #7a55cc } .c5 { color: #8a8a14 } .c6 { color: #8f5c3b } .c7 { color: #667085 }
</style>)";

/// The text is escaped.
QString element(const char *tag, const QString &text)
{
    return QStringLiteral("<%1>%2</%1>\n").arg(QLatin1String(tag), markupSafe(text));
}

/// The first line is the headings.
QString htmlTable(const QList<QStringList> &lines, const QList<bool> &isNumber = {})
{
    QString html = QStringLiteral("<div class='wide'><table>\n");
    for (const QStringList &line : lines) {
        html += QStringLiteral("<tr>");
        for (qsizetype i = 0; i < line.size(); ++i) {
            html += QStringLiteral("<%1%2>%3</%1>")
                        .arg(QLatin1String(&line == &lines.first() ? "th" : "td"),
                             QLatin1String(isNumber.value(i) ? " class='number'" : ""),
                             markupSafe(line[i]));
        }
        html += QStringLiteral("</tr>\n");
    }
    return html + QStringLiteral("</table></div>\n");
}

QString findingsPart(const QList<Finding> &findings)
{
    QString html = element("h2", tr("Findings"));
    if (findings.isEmpty())
        html += element("p", tr("Nothing was found that would spoil training."));
    for (const Finding &finding : findings) {
        html += QLatin1String(finding.isGrave() ? "<section class='grave'>" : "<section>")
                + element("h3", finding.title()) + element("p", finding.message)
                + (finding.chart.isEmpty() ? htmlTable(finding.table)
                                           : chartAsSvg(finding.chart, 980, 280));
        if (!finding.remedies.isEmpty())
            html += element("footer", finding.remediesInWords());
        html += QStringLiteral("</section>\n");
    }
    return html;
}

QString statisticsPart(const TableSummary &summary)
{
    const Overview overview(summary);
    QString html = element("h2", tr("Statistics")) + element("p", certaintyText(summary) + u'.')
                   + htmlTable(overview.lines, overview.isNumber);
    for (const ColumnSummary &column :
         std::span(summary.columns).first(std::min(summary.columns.size(), mostChartedColumns))) {
        if (const Chart chart = distributionChart(column); !chart.isEmpty())
            html += chartAsSvg(chart, 340, 270) + u'\n';
    }
    return html;
}

} // namespace

QByteArray reportAsHtml(const CheckReport &report, const Provenance &provenance)
{
    QString html = QLatin1String(reportHead) + element("title", report.table)
                   + QStringLiteral("</head><body>\n") + element("h1", report.table)
                   + element("p", report.scope()) + findingsPart(report.findings);
    if (const auto &baseline = report.baseline) {
        html += element("h2", tr("Baseline")) + element("p", baseline->verdict())
                + chartAsSvg(baseline->chart(false), 510, 280)
                + chartAsSvg(baseline->chart(true), 510, 280);
    }
    html += statisticsPart(*report.summary);
    if (report.correlations.size() > 1)
        html += element("h2", tr("Correlations"))
                + element("p", tr("Pearson's, from −1 (orange) to 1 (blue)."))
                + heatMapAsSvg(report.correlations);
    if (!provenance.recipe.isEmpty())
        html += element("h2", tr("Recipe"))
                + element("pre", QString::fromUtf8(QJsonDocument(provenance.recipe).toJson()));
    if (!provenance.citation.isEmpty())
        html += element("h2", tr("Citation")) + element("p", provenance.citation);
    return (html + QStringLiteral("</body></html>\n")).toUtf8();
}

} // namespace riffle

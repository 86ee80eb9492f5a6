#include "checks/glance.h"
#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "cli/frame/shard_flags.h"
#include "cli/frame/source_or_recipe.h"
#include "cli/frame/test_rows.h"
#include "commands/shell_command.h"
#include "core/wording.h"
#include "formats/hdf5/training_file.h"
#include "library/known_table.h"
#include "recipe/training/training.h"
#include "recipe/training/training_output.h"
#include "storage/output_file.h"

#include <QJsonArray>

#include <cmath>

namespace riffle::cli {

namespace {

/// "80/20", "70/15/15" or "100".
std::array<double, 3> sharesFrom(const QString &text)
{
    QStringList words = text.split(u'/');
    while (words.size() < 3)
        words.insert(1, QStringLiteral("0"));
    std::array<double, 3> shares{};
    for (std::size_t part = 0; part < shares.size(); ++part) {
        bool valid = false;
        shares[part] = words[qsizetype(part)].toDouble(&valid);
        if (!valid || words.size() > 3 || !std::isfinite(shares[part]) || shares[part] < 0
            || shares[0] == 0) {
            throw Error::wrongCall(
                tr("--split takes shares, not “%1”.").arg(text),
                tr("Say 80/20, or 70/15/15 with validation, or 100 for no split."));
        }
    }
    return shares;
}

/// What the export will not mend: leaks among its features, and an order that it keeps.
QList<Finding> findingsFor(const TrainingTable &table, const TrainingPlan &plan, Job &job)
{
    const TrainingOutput output = TrainingOutput::fromJson(plan.recipe.output.training);
    QStringList leftOut = plan.labels.mid(1) << output.weight;
    for (const TrainingPlan::LeftOut &left : plan.leftOut)
        leftOut << left.column;
    QList<Finding> findings = glanceAt(table.rows(), plan.labels.value(0), leftOut, job);
    findings.removeIf([&](const Finding &finding) {
        return finding.kind == Finding::Kind::Ordered && !output.shuffled.isEmpty();
    });
    return findings;
}

void warnOf(const Finding &finding)
{
    const QString remedy =
        finding.kind == Finding::Kind::Ordered
            ? tr("To mix the rows, leave out --no-shuffle.")
            : tr("To leave that out, add --drop %1.").arg(shellWord(finding.columns.join(u',')));
    tell(tr("Warning: %1 %2").arg(printable(finding.message), printable(remedy)));
}

class Prepare final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        m_reading.declare(arguments);
        declareColumns(arguments.under("Columns (guessed unless given)"));
        declareTreatment(arguments.under("Preparing"));

        Arguments writing = arguments.under("Writing");
        writing.option("-o,--output", "OUT", m_path, tr("A folder, or a .h5 or .sqlite file"));
        QStringList presets;
        for (const TrainingPreset &preset : trainingPresets())
            presets << preset.name;
        writing.option("--preset", "NAME", m_preset, presets.join(u", "));
        writing.flag("--keep-shape", m_options.keepShape, tr("Do not flatten a tensor"));
        writing.flag("--compress", m_options.compress, tr("Compress an HDF5 file"));
        declareShardFlags(writing, m_shards);
        writing.flag("--force", m_overwrite, tr("Replace an earlier export at OUT"));
        writing.flag("--dry-run", m_dryRun, tr("Only say what would be done"));
        arguments.footer(tr("SOURCE may be a recipe, whose steps then come first."));
    }

    void run(Job &job) override
    {
        Recipe recipe =
            recipeOf(m_test.completed(m_reading.spec(), !m_options.labels.isEmpty(), job));
        recipe.seed = m_seed.value_or(recipe.seed);
        const std::optional<SourceSpec> test = lookUpTable(recipe.source, job);
        choosePreset(recipe.inputFiles() + test.value_or(SourceSpec()).paths);
        job.beginStage(tr("Reading"));
        const auto loading =
            m_options.preset == u"hdf5" ? TrainingFile::loadAhead() : std::future<void>();
        const TrainingTable table(recipe, openSource(recipe.source, job), test, job);
        TrainingPlan plan = table.plan(m_options, job);
        plan.recipe.output.shards = m_shards;
        if (!plan.stops.isEmpty()) {
            for (const Error &stop : plan.stops.first(plan.stops.size() - 1))
                tell(stop);
            throw Error(plan.stops.last());
        }
        QJsonObject result{{"summary", QJsonArray::fromStringList(plan.summary)},
                           {"seed", seedToJson(recipe.seed)}};
        for (const QString &line : json ? QStringList() : plan.summary)
            printLine(printable(line));
        QJsonArray findings;
        for (const Finding &finding : findingsFor(table, plan, job)) {
            warnOf(finding);
            findings << finding.toJson();
        }
        result["findings"] = findings;
        if (!m_dryRun)
            report(table.write(plan, m_path, m_overwrite, job), result);
        if (json)
            printJson(result);
    }

private:
    void declareColumns(Arguments arguments)
    {
        const auto addTo = [](QStringList &names) {
            return [&names](const QString &text) { names << text.split(u',', Qt::SkipEmptyParts); };
        };
        const auto classes = [this](bool are) {
            return [this, are] { m_options.classLabels = are; };
        };
        arguments.repeated("--label", "COL,...", addTo(m_options.labels), tr("What to predict"));
        arguments.flag("--classes", classes(true), tr("The label's values are classes"));
        arguments.flag("--quantity", classes(false), tr("The label's values are quantities"));
        arguments.repeated("--drop", "COL,...", addTo(m_options.drop), tr("Columns to leave out"));
        arguments.repeated("--keep", "COL,...", addTo(m_options.keep),
                           tr("Features, though they look like ids or free text"));
        arguments.option("--weight", "COL", m_options.weight, tr("Each row's weight"));
    }

    void declareTreatment(Arguments arguments)
    {
        m_test.declare(arguments, tr("A file of test rows, instead of a split"));
        arguments.option(
            "--split", "SHARES", [this](const QString &text) { m_shares = sharesFrom(text); },
            tr("80/20 (the default), 70/15/15 with validation, or 100"));
        arguments.option("--scale", "METHOD", m_options.scale,
                         tr("standard, minmax (the default for images), maxabs, robust or none"));
        arguments.flag("--scale-each", m_options.scaleEachElement,
                       tr("Scale each element of a tensor apart"));
        arguments.option(
            "--seed", "N", [this](const QString &text) { m_seed = wholeNumber("--seed", text); },
            tr("Decides the split and the order (a fresh one)"));
        arguments.flag(
            "--no-shuffle", [this] { m_options.shuffle = false; },
            tr("Keep the rows in their order"));
    }

    void choosePreset(const QStringList &inputs)
    {
        const TrainingPreset &byPath = trainingPresetFor(m_path);
        const TrainingPreset &preset = m_preset.isEmpty() ? byPath : trainingPresetNamed(m_preset);
        m_options.preset = preset.name;
        if (m_dryRun)
            return;
        if (m_path.isEmpty())
            throw Error::wrongCall(tr("There is no output."), tr("Name a folder with -o."));
        if (preset.ending != byPath.ending) {
            throw Error::wrongCall(tr("The preset %1 does not suit “%2”.").arg(preset.name, m_path),
                                   preset.ending.isEmpty()
                                       ? tr("Name a folder.")
                                       : tr("Name a file that ends in .%1.").arg(preset.ending));
        }
        requireNotAnInput(m_path, inputs);
        requireRoomForTraining(m_path, preset, m_overwrite, m_shards.isSet());
    }

    /// Takes what the catalogue knows about a stored table, and returns the test file to use.
    std::optional<SourceSpec> lookUpTable(const SourceSpec &source, Job &job)
    {
        m_options.shares = m_shares.value_or(m_options.shares);
        const std::optional<KnownTable> known = knownTable(source);
        if (known)
            m_options.leaking = known->leaks;
        if (m_shares && !m_test.areNamed())
            return std::nullopt;
        return known && !m_test.areNamed() ? known->test : m_test.specFor(source, job);
    }

    void report(const TrainingReport &report, QJsonObject &result) const
    {
        tell(report.notes);
        for (const auto &input : report.inputs)
            Reading::reportBadRows(*input);
        QStringList parts;
        for (const Part part : {Part::Train, Part::Validation, Part::Test}) {
            const std::uint64_t rows = report.rowsWritten[std::size_t(part)];
            result["rows_" + partName(part)] = qint64(rows);
            if (rows > 0)
                parts << tr("%1 %2").arg(grouped(rows), partName(part));
        }
        result["output"] = m_path;
        result["files"] = QJsonArray::fromStringList(report.files);
        result["features"] = qint64(report.features);
        result["rows_read"] = qint64(report.rowsRead);
        result["rows_written"] = qint64(report.rowsWrittenInAll());
        result["rows_filtered"] = qint64(report.rowsFiltered);
        result["rows_added"] = qint64(report.rowsAdded);
        result["rows_set_aside"] = qint64(report.rowsSetAside);
        if (!json) {
            printLine(tr("Read %1 and wrote %2, with %3, to %4.")
                          .arg(counted(report.rowsRead, tr("row"), tr("rows")), parts.join(u" + "),
                               counted(report.features, tr("feature"), tr("features")),
                               printable(m_path)));
        }
    }

    Reading m_reading;
    TrainingOptions m_options;
    ShardSize m_shards;
    QString m_path;
    QString m_preset;
    TestRows m_test;
    std::optional<std::array<double, 3>> m_shares;
    std::optional<std::uint64_t> m_seed;
    bool m_overwrite = false;
    bool m_dryRun = false;
};

} // namespace

std::unique_ptr<Command> prepareCommand()
{
    return std::make_unique<Prepare>();
}

} // namespace riffle::cli

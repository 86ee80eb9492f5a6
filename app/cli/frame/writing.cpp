#include "cli/frame/writing.h"

#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "cli/frame/shard_flags.h"
#include "core/wording.h"
#include "recipe/recipe_file.h"
#include "storage/output_file.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace riffle::cli {

namespace {

bool isStandardOutput(const QString &path)
{
    return path == u"-" || isSameFile(path, QStringLiteral("/dev/stdout"));
}

QString writableFormats()
{
    QStringList names;
    for (const Format &format : formats()) {
        if (format.write)
            names << format.name;
    }
    return names.join(u", ");
}

QString accountsInWords(const RunReport &run, const Output &output)
{
    const auto rows = [](std::uint64_t count) { return counted(count, tr("row"), tr("rows")); };
    QStringList parts{tr("Read %1").arg(rows(run.rowsRead))};
    if (run.rowsSetAside > 0)
        parts << tr("set %1 aside").arg(grouped(run.rowsSetAside));
    if (run.rowsAdded > 0)
        parts << tr("added %1").arg(grouped(run.rowsAdded));
    if (run.rowsFiltered > 0)
        parts << tr("left %1 out").arg(grouped(run.rowsFiltered));
    const QString target = output.path == u"-" ? tr("standard output") : printable(output.path);
    return tr("%1 and wrote %2 to %3.").arg(parts.join(u", "), rows(run.rowsWritten), target);
}

} // namespace

void Writing::declare(Arguments &arguments, Need need)
{
    Arguments writing = arguments.under("Writing");
    WriteOptions &options = m_output.options;
    const QString help = tr("The file to write, in the format of its ending; - is standard output");
    if (need == Required)
        writing.required("-o,--output", "OUT", m_output.path, help);
    else
        writing.option("-o,--output", "OUT", m_output.path, help);
    writing.flag("--force", options.overwrite, tr("Replace OUT if it exists"));
    writing.option("--to", "FORMAT", m_output.format, writableFormats());

    const auto takeDelimiter = [&options](const QString &name) {
        options.delimiter = delimiterNamed(name);
    };
    const auto header = [&options](bool wanted) {
        return [&options, wanted] { options.header = wanted; };
    };
    writing.option("--out-delimiter", "MARK", takeDelimiter, tr("The delimiter of text output"));
    writing.flag("--out-header", header(true), tr("Write column names, even made-up ones"));
    writing.flag("--no-out-header", header(false), tr("Write no column names"));
    declareShardFlags(writing, m_output.shards);
    writing.option("--codec", "NAME", options.codec,
                   tr("For Avro and Parquet: null, deflate, snappy or zstandard"));
    writing.flag("--samoa", options.samoa, tr("For Avro: write only what Apache SAMOA reads"));
    writing.option("--out-label", "COL", options.label,
                   tr("For LIBSVM, ARFF and SAMOA: the column to predict"));
}

void Writing::declareRecipe(Arguments &arguments)
{
    arguments.under("Writing").option("--save-recipe", "FILE", m_recipePath,
                                      tr("Also write the recipe, for riffle-cli run"));
}

RunReport Writing::run(const Recipe &recipe, Job &job, Fitting fitting) const
{
    if (!savesRecipe())
        return runRecipe(recipe, job, fitting);
    if (QFileInfo(m_recipePath).absoluteFilePath()
        == QFileInfo(recipe.output.path).absoluteFilePath())
        throw Error::wrongCall(tr("The recipe and the output cannot be one file."));
    RecipeFile file(m_recipePath, recipe, m_output.options.overwrite);
    RunReport report = runRecipe(recipe, job, fitting);
    file.commit(report.recipe);
    return report;
}

void Writing::report(const RunReport &run, const Output &output, bool json, QJsonObject more,
                     QStringList lines)
{
    tell(run.notes);
    Reading::reportBadRows(*run.source);
    for (const auto &input : run.otherInputs)
        Reading::reportBadRows(*input);

    lines << accountsInWords(run, output);
    QJsonArray notes;
    for (const Note &note : run.notes)
        notes << note.text;
    more[u"output"] = output.path;
    more[u"rows_read"] = qint64(run.rowsRead);
    more[u"rows_written"] = qint64(run.rowsWritten);
    more[u"rows_set_aside"] = qint64(run.rowsSetAside);
    more[u"rows_filtered"] = qint64(run.rowsFiltered);
    more[u"rows_added"] = qint64(run.rowsAdded);
    more[u"notes"] = notes;

    const QString text =
        json ? QString::fromUtf8(QJsonDocument(more).toJson()).trimmed() : lines.join(u'\n');
    if (isStandardOutput(output.path))
        tell(text);
    else
        printLine(text);
}

} // namespace riffle::cli

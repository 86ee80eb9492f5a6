#include "commands/job_commands.h"

#include "commands/reading_flags.h"
#include "commands/shell_command.h"
#include "core/wording.h"
#include "formats/opening/partners.h"
#include "library/known_table.h"
#include "storage/open_input.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace riffle {

namespace {

void requireLastingRows(const SourceSpec &table)
{
    if (table.paths.isEmpty() || std::ranges::any_of(table.paths, isPipe))
        throw Error({}, tr("These rows come from no file, so no command can read them again."),
                    tr("Export them as a table first."));
}

/// The fewest options with which a command reads the table as the spec says, given that it adds
/// what the catalogue knows. Nothing where flags cannot say it.
std::optional<ReadOptions> optionsToGive(const SourceSpec &table)
{
    requireLastingRows(table);
    const ReadOptions &all = table.options;
    for (const ReadOptions &given : {ReadOptions{.member = all.member},
                                     ReadOptions{.member = all.member, .label = all.label}, all}) {
        if (flagsCanSay(given) && withCatalogueOptions({table.paths, given}).options == all)
            return given;
    }
    return std::nullopt;
}

ShellCommand commandReading(const QString &name, SourceSpec table)
{
    table.options.follow = false;
    const std::optional<ReadOptions> given = optionsToGive(table);
    if (!given)
        throw Error({}, tr("No flags say how this table is read."),
                    tr("Export it as a table first."));
    return ShellCommand(name, table.paths).append(flagsFor(given->toJson()));
}

bool canBeListed(const QStringList &names)
{
    return std::ranges::none_of(
        names, [](const QString &name) { return name.isEmpty() || name.contains(u','); });
}

QString textWriting(ShellCommand &command, const Output &output)
{
    if (output.shards.rows > 0)
        command.option("--shard-rows", QString::number(output.shards.rows));
    if (output.shards.bytes > 0)
        command.option("--shard-size", QString::number(output.shards.bytes));
    return command.option("-o", output.path).flag("--force", output.options.overwrite).text();
}

/// No line of JSON can be the word that ends the text.
QString withRecipeAsInput(const ShellCommand &command, const Recipe &recipe)
{
    QString json = QString::fromUtf8(QJsonDocument(recipe.toJson()).toJson());
    return command.text() + " <<'RECIPE'\n" + json.replace(QChar(0x7f), QLatin1String("\\u007f"))
           + "RECIPE";
}

QString commandWithRecipe(const Recipe &recipe)
{
    return withRecipeAsInput(
        ShellCommand("run", {"-"}).flag("--force", recipe.output.options.overwrite), recipe);
}

bool endingSaysFormat(const Output &output)
{
    const auto usual = std::ranges::find_if(formats(), [&](const Format &format) {
        return format.write && format.endings.contains(QFileInfo(output.path).suffix());
    });
    return usual != formats().end() && usual->name == output.format;
}

/// What `prepare` would find out by itself must be what the plan was made with.
bool prepareCanSay(const TrainingPlan &plan, const TrainingChoices &choices)
{
    const SourceSpec &table = plan.recipe.source;
    const TrainingOptions &options = choices.options;
    const std::optional<KnownTable> known = knownTable(table);
    if (const auto &test = choices.test) {
        Job job;
        if (test->paths.size() != 1
            || test->options != testSpecFor(table, test->paths, test->options.member, job).options)
            return false;
    }
    return choices.steps.isEmpty() && optionsToGive(table)
           && canBeListed(plan.labels + options.drop + options.keep)
           && options.leaking == (known ? known->leaks : QStringList())
           && trainingPresetFor(plan.recipe.output.path).ending
                  == trainingPresetNamed(options.preset).ending;
}

void addTestRows(ShellCommand &command, const TrainingChoices &choices)
{
    const auto &[train, validation, test] = choices.options.shares;
    if (choices.test) {
        command.option("--test", choices.test->paths.front())
            .option("--test-member", choices.test->options.member);
    }
    if (validation > 0)
        command.option("--split", QStringLiteral("%1/%2/%3").arg(train).arg(validation).arg(test));
    else if (!choices.test)
        command.option("--split", QStringLiteral("%1/%2").arg(train).arg(test));
}

QString listOf(const std::vector<Span> &spans)
{
    QStringList parts;
    for (const Span &span : spans) {
        parts << (span.until == span.from + 1
                      ? QString::number(span.from)
                      : QStringLiteral("%1-%2").arg(span.from).arg(span.until - 1));
    }
    return parts.join(u',');
}

} // namespace

QString commandToRun(const Recipe &recipe)
{
    const Output &output = recipe.output;
    const WriteOptions &options = output.options;
    const bool shuffles = recipe.steps == shuffleRecipe({}, 0, {}).steps && options.keepLayout;
    const bool converts = recipe.steps.isEmpty() && !options.keepLayout;
    if (!optionsToGive(recipe.source) || !(shuffles || converts) || !output.training.isEmpty())
        return commandWithRecipe(recipe);

    ShellCommand command = commandReading(shuffles ? "shuffle" : "convert", recipe.source);
    if (shuffles)
        command.option("--seed", QString::number(recipe.seed));
    if (output.shards.isSet() || !endingSaysFormat(output))
        command.option("--to", output.format);
    if (options.delimiter)
        command.option("--out-delimiter", delimiterName(*options.delimiter));
    if (options.header)
        command.flag(*options.header ? "--out-header" : "--no-out-header");
    command.option("--codec", options.codec).flag("--samoa", options.samoa);
    return textWriting(command.option("--out-label", options.label), output);
}

QString commandToExportForCluster(const Recipe &recipe, const QString &folder, bool overwrite)
{
    return withRecipeAsInput(
        ShellCommand("cluster", {"-"}).option("-o", folder).flag("--force", overwrite), recipe);
}

QString commandToPrepare(const TrainingPlan &plan, const TrainingChoices &choices)
{
    requireLastingRows(plan.recipe.source);
    if (!prepareCanSay(plan, choices))
        return commandWithRecipe(plan.recipe);

    const TrainingOptions &options = choices.options;
    ShellCommand command = commandReading("prepare", plan.recipe.source);
    if (plan.labels != QStringList{plan.recipe.source.options.label})
        command.option("--label", plan.labels.join(u','));
    if (options.classLabels)
        command.flag(*options.classLabels ? "--classes" : "--quantity");
    command.option("--drop", options.drop.join(u','))
        .option("--keep", options.keep.join(u','))
        .option("--weight", options.weight);
    addTestRows(command, choices);
    command.option("--scale", options.scale)
        .flag("--scale-each", options.scaleEachElement)
        .flag("--keep-shape", options.keepShape)
        .flag("--no-shuffle", !options.shuffle)
        .option("--seed", QString::number(plan.recipe.seed))
        .flag("--compress", options.compress);
    if (options.preset != trainingPresetFor(plan.recipe.output.path).name)
        command.option("--preset", options.preset);
    return textWriting(command, plan.recipe.output);
}

QString commandToImport(const QList<sqlite::ImportTable> &tables, const QString &database,
                        sqlite::IfTableExists ifExists)
{
    QStringList commands;
    for (const sqlite::ImportTable &table : tables) {
        if (!canBeListed(table.indexed))
            throw Error({}, tr("A command cannot index a column with a comma in its name."),
                        tr("Rename the column, or leave it without an index."));
        commands << commandReading("import", table.spec)
                        .option("--as", table.name)
                        .option("--index", table.indexed.join(u','))
                        .flag("--no-index", table.indexed.isEmpty())
                        .option("-o", database)
                        .flag("--replace", ifExists == sqlite::IfTableExists::Replace)
                        .flag("--append", ifExists == sqlite::IfTableExists::Append)
                        .text();
    }
    return commands.join(u" &&\n");
}

QString commandToQuery(const QString &database, const QString &sql)
{
    return ShellCommand("convert", {database}).option("--query", sql).option("-o", "-").text();
}

QString commandToSaveImages(const SourceSpec &table, const ImageOptions &options,
                            const ImageExport &request)
{
    if ((request.form == ImageExport::Form::ContactSheet)
        != request.path.endsWith(u".png", Qt::CaseInsensitive))
        throw Error({}, tr("A command tells a contact sheet from a folder by the ending .png."),
                    tr("Choose another name."));

    ShellCommand command = commandReading("images", table);
    command.option("--column", options.column).option("--label", options.label);
    if (options.shape)
        command.option("--shape", options.shape->toString().replace(" × ", "x"));
    if (options.transposed)
        command.flag(*options.transposed ? "--transpose" : "--no-transpose");
    if (request.choice.label)
        command.append(shellOption("--class", *request.choice.label));
    if (request.choice.spans != ImageChoice().spans)
        command.option("--only", listOf(request.choice.spans));
    if (request.colourMap != ImageExport().colourMap)
        command.option("--colormap", request.colourMap);
    return command.flag("--by-class", request.form == ImageExport::Form::ClassFolders)
        .option("-o", request.path)
        .flag("--force", request.overwrite)
        .text();
}

QString commandToFetch(const CatalogueEntry &entry)
{
    const bool byAddress =
        isWebAddress(entry.page.toString()) && entryForUrl(entry.page).key == entry.key;
    return ShellCommand("fetch", {byAddress ? entry.page.toString(QUrl::FullyEncoded) : entry.id()})
        .text();
}

} // namespace riffle

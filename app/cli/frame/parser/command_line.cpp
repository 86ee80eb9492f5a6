#include "cli/frame/parser/command_line.h"

#include "cli/frame/parser/reference.h"
#include "core/error.h"
#include "core/wording.h"
#include "storage/system/file_names.h"

#include <QDir>

#include <CLI/CLI.hpp>

#include <map>

namespace riffle::cli {

namespace {

constexpr std::size_t smallestBudget = KiB;
constexpr std::uint64_t mostThreads = 1024;

void declareShared(Arguments arguments, Resources &resources, bool &json)
{
    arguments.flag("--json", json, tr("Print the result as JSON"));
    Arguments limits = arguments.under("Resources");
    const auto takeMemory = [&resources](const QString &text) {
        const auto bytes = parseByteSize(text);
        if (!bytes || *bytes < smallestBudget)
            throw Error::wrongCall(tr("--memory cannot be “%1”.").arg(text),
                                   tr("Give a size with its unit, such as 128M or 2G."));
        resources.memory = *bytes;
    };
    const auto takeThreads = [&resources](const QString &text) {
        resources.threads = std::min(wholeNumber("--threads", text), mostThreads);
    };
    limits.option("--memory", "SIZE", takeMemory, tr("The memory budget (512M)"));
    limits.option("--threads", "N", takeThreads, tr("The most workers at once (one a core)"));
    limits.option("--temp", "FOLDER", resources.spillFolder,
                  tr("Where rows wait that memory cannot hold (the cache folder)"));
}

CLI::Option *addValues(CLI::App &command, const char *name, Arguments::Take take,
                       const QString &help)
{
    const auto takeAll = [take = std::move(take)](const CLI::results_t &values) {
        for (const std::string &value : values)
            take(decodedName(value));
        return true;
    };
    return command.add_option(name, CLI::callback_t(takeAll), help.toStdString());
}

/// To Qt, a relative name that starts with a colon is one of the program's own resources.
Arguments::Take takingAnyPath(const char *kind, Arguments::Take take)
{
    static const QStringList paths{"ARCHIVE", "DB", "FILE", "FOLDER", "OUT", "RECIPE", "SOURCE"};
    if (!paths.contains(QLatin1String(kind)))
        return take;
    return [take = std::move(take)](const QString &path) {
        take(path.startsWith(u':') ? QDir::currentPath() + u'/' + path : path);
    };
}

Error mistakeIn(const CLI::App &program, const CLI::ParseError &error)
{
    const auto chosen = program.get_subcommands();
    if (!chosen.empty()) {
        return Error::wrongCall(
            QString::fromUtf8(error.what()) + u'.',
            tr("See riffle-cli %1 --help.").arg(QString::fromStdString(chosen[0]->get_name())));
    }
    const std::vector<std::string> unknown = program.remaining();
    return Error::wrongCall(
        unknown.empty() ? QString::fromUtf8(error.what()) + u'.'
                        : tr("“%1” is not a command.").arg(QString::fromStdString(unknown[0])),
        tr("riffle-cli --help lists the commands."));
}

ArgumentReference referenceOf(const CLI::Option &option)
{
    return {.names = QString::fromStdString(option.get_name(false, true)).split(u','),
            .value = option.get_items_expected_max() > 0
                         ? QString::fromStdString(option.get_type_name())
                         : QString(),
            .heading = QString::fromStdString(option.get_group()),
            .help = QString::fromStdString(option.get_description()),
            .required = option.get_required(),
            .repeats = option.get_expected_max() > 1
                       || option.get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll};
}

} // namespace

QList<CommandReference> commandReference()
{
    QList<CommandReference> all;
    Call unused;
    for (const CommandKind &kind : commands()) {
        CLI::App parser;
        parser.set_help_flag();
        Arguments arguments(parser);
        unused.command = kind.make();
        unused.command->declare(arguments);
        declareShared(arguments, unused.resources, unused.command->json);
        all.append({kind.name, kind.summary, QString::fromStdString(parser.get_footer())});
        for (const CLI::Option *option : parser.get_options())
            all.last().arguments << referenceOf(*option);
    }
    return all;
}

Call parseCommandLine(int argc, char **argv)
{
    CLI::App program("Gets datasets of any size ready for machine learning.", "riffle-cli");
    program.get_formatter()->column_width(32);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.set_version_flag("--version", "riffle-cli " RIFFLE_VERSION);
    program.require_subcommand(1);

    Call call;
    bool json = false;
    declareShared(Arguments(program), call.resources, json);
    std::map<const CLI::App *, std::unique_ptr<Command>> candidates;
    for (const CommandKind &kind : commands()) {
        CLI::App *parser = program.add_subcommand(kind.name, kind.summary)->group("Commands");
        // Declaring every command's options would take longer than reading a small file.
        if (std::find(argv + 1, argv + argc, std::string_view(kind.name)) == argv + argc)
            continue;
        Arguments arguments(*parser);
        (candidates[parser] = kind.make())->declare(arguments);
        declareShared(arguments, call.resources, json);
    }
    program.footer("riffle-cli COMMAND --help describes a command.");

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success &request) {
        program.exit(request);
        return {};
    } catch (const CLI::ParseError &error) {
        throw mistakeIn(program, error);
    }
    call.command = std::move(candidates.at(program.get_subcommands().front()));
    call.command->json = json;
    return call;
}

void Arguments::flag(const char *name, bool &target, const QString &help)
{
    const auto set = [&target] { target = true; };
    flag(name, set, help);
}

void Arguments::flag(const char *name, const std::function<void()> &take, const QString &help)
{
    m_command.add_flag_callback(name, take, help.toStdString())->group(m_heading);
}

void Arguments::option(const char *name, const char *value, QString &target, const QString &help)
{
    const auto store = [&target](const QString &text) { target = text; };
    option(name, value, store, help);
}

void Arguments::option(const char *name, const char *value, std::uint64_t &target,
                       const QString &help)
{
    const auto store = [&target, name](const QString &text) { target = wholeNumber(name, text); };
    option(name, value, store, help);
}

void Arguments::option(const char *name, const char *value, const Take &take, const QString &help)
{
    addValues(m_command, name, takingAnyPath(*value ? value : name, take), help)
        ->type_name(value)
        ->group(m_heading);
}

void Arguments::repeated(const char *name, const char *value, const Take &take, const QString &help)
{
    addValues(m_command, name, takingAnyPath(value, take), help)
        ->type_name(value)
        ->group(m_heading)
        ->take_all();
}

void Arguments::required(const char *name, const char *value, QString &target, const QString &help)
{
    option(name, value, target, help);
    m_command.get_options().back()->required();
}

void Arguments::words(const char *name, QStringList &target, int fewest, const QString &help)
{
    const auto add = [&target](const QString &word) { target << word; };
    addValues(m_command, name, takingAnyPath(name, add), help)
        ->expected(std::max(fewest, 1), -1)
        ->allow_extra_args()
        ->required(fewest > 0);
}

void Arguments::footer(const QString &text)
{
    m_command.footer(text.toStdString());
}

} // namespace riffle::cli

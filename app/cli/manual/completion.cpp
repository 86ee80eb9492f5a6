#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/parser/reference.h"
#include "commands/shell_command.h"
#include "core/wording.h"

#include <QRegularExpression>

// Each script completes commands and their options, and leaves all other words to file names.

namespace riffle::cli {

namespace {

using Commands = QList<CommandReference>;

void forEachOption(const CommandReference &command,
                   const std::function<void(const QString &name, const ArgumentReference &)> &take)
{
    for (const ArgumentReference &argument : command.arguments) {
        for (const QString &name : argument.isOption() ? argument.names : QStringList())
            take(name, argument);
    }
}

QString bashScript(const Commands &commands)
{
    QStringList names;
    QString cases;
    for (const CommandReference &command : commands) {
        QStringList options{"--help"};
        forEachOption(command, [&](const QString &name, const auto &) { options << name; });
        names << command.name;
        cases +=
            QStringLiteral("        %1) words='%2' ;;\n").arg(command.name, options.join(u' '));
    }
    return QStringLiteral(R"(_riffle_cli() {
    local words=
    if ((COMP_CWORD == 1)); then
        words='%1 --help --version'
    elif [[ $2 == -* ]]; then
        case ${COMP_WORDS[1]} in
%2        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _riffle_cli riffle-cli)")
        .arg(names.join(u' '), cases);
}

QString zshScript(const Commands &commands)
{
    static const QRegularExpression special(QStringLiteral(R"(([][\\:]))"));
    const auto escaped = [](QString text) { return text.replace(special, R"(\\1)").simplified(); };
    QStringList summaries;
    QString cases;
    for (const CommandReference &command : commands) {
        QStringList specs{"'*:file:_files'"};
        forEachOption(command, [&](const QString &name, const ArgumentReference &option) {
            const QString value =
                option.value.isEmpty() ? QString() : u':' + escaped(option.value) + ":_files";
            specs << shellWord((option.repeats ? "*" : "") + name + u'[' + escaped(option.help)
                               + u']' + value);
        });
        summaries << shellWord(command.name + u':' + command.summary);
        cases +=
            QStringLiteral("%1) _arguments %2 ;;\n").arg(command.name, specs.join(u" \\\n    "));
    }
    return QStringLiteral(R"(#compdef riffle-cli
if ((CURRENT == 2)); then
    local -a summaries=(
        %1
    )
    _describe command summaries
    return
fi
shift words
((CURRENT--))
case $words[1] in
%2esac)")
        .arg(summaries.join(u"\n        "), cases);
}

QString fishScript(const Commands &commands)
{
    const auto quoted = [](const QString &text) {
        return u'\'' + text.simplified().replace(u'\\', "\\\\").replace(u'\'', "\\'") + u'\'';
    };
    QStringList lines;
    for (const CommandReference &command : commands) {
        lines << QStringLiteral("complete -c riffle-cli -f -n __fish_use_subcommand -a %1 -d %2")
                     .arg(command.name, quoted(command.summary));
        forEachOption(command, [&](const QString &name, const ArgumentReference &option) {
            lines << QStringLiteral(
                         "complete -c riffle-cli -n '__fish_seen_subcommand_from %1' %2%3 -d %4")
                         .arg(command.name,
                              name.startsWith(u"--") ? "-l " + name.mid(2) : "-s " + name.mid(1),
                              option.value.isEmpty() ? "" : " -r", quoted(option.help));
        });
    }
    return lines.join(u'\n');
}

class Completion final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        arguments.required("SHELL", "", m_shell, tr("bash, zsh or fish"));
        arguments.footer(
            tr("To use it without installing it: source <(riffle-cli completion bash)"));
    }

    void run(Job &) override
    {
        const auto script = m_shell == u"bash"   ? bashScript
                            : m_shell == u"zsh"  ? zshScript
                            : m_shell == u"fish" ? fishScript
                                                 : nullptr;
        if (!script)
            throw Error::wrongCall(tr("There is no completion for “%1”.").arg(m_shell),
                                   tr("Choose bash, zsh or fish."));
        printLine(script(commandReference()));
    }

private:
    QString m_shell;
};

} // namespace

std::unique_ptr<Command> completionCommand()
{
    return std::make_unique<Completion>();
}

} // namespace riffle::cli

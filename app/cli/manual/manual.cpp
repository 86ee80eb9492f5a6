#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/parser/reference.h"
#include "core/wording.h"

namespace riffle::cli {

namespace {

/// Text that roff prints as it is, on one line.
QString roffText(const QString &text)
{
    QString escaped = "\\&";
    for (const QChar character : text.simplified()) {
        escaped += character == u'\\'          ? QStringLiteral("\\e")
                   : character == u'-'         ? QStringLiteral("\\-")
                   : character.unicode() > 126 ? QString::asprintf("\\[u%04X]", character.unicode())
                                               : QString(character);
    }
    return escaped;
}

QString inFont(char font, const QString &text)
{
    return QStringLiteral("\\f%1%2\\fR").arg(QChar(font), roffText(text));
}

QString asTyped(const ArgumentReference &argument, const QString &names)
{
    if (!argument.isOption())
        return inFont('I', names) + (argument.repeats ? "..." : "");
    return inFont('B', names)
           + (argument.value.isEmpty() ? QString() : u' ' + inFont('I', argument.value));
}

void printEntry(const ArgumentReference &argument)
{
    printLine(".TP\n" + asTyped(argument, argument.names.join(u", ")) + u'\n'
              + roffText(argument.help));
}

/// The options under other headings than the usual one, which many commands have in common.
class SharedOptions
{
public:
    explicit SharedOptions(const QList<CommandReference> &commands)
    {
        QList<ArgumentReference> seen;
        for (const CommandReference &command : commands) {
            for (const ArgumentReference &argument : command.arguments) {
                if (argument.heading != u"Options" && seen.contains(argument) && !has(argument))
                    m_options << argument;
                seen << argument;
            }
        }
    }

    bool has(const ArgumentReference &argument) const { return m_options.contains(argument); }

    void print() const
    {
        QStringList headings;
        for (const ArgumentReference &option : m_options)
            headings << option.heading;
        headings.removeDuplicates();
        for (const QString &heading : std::as_const(headings)) {
            printLine(".SH " + heading.toUpper());
            for (const ArgumentReference &option : m_options) {
                if (option.heading == heading)
                    printEntry(option);
            }
        }
    }

private:
    QList<ArgumentReference> m_options;
};

void printCommand(const CommandReference &command, const SharedOptions &shared)
{
    QStringList usage{inFont('B', "riffle-cli " + command.name)};
    QStringList sections;
    for (const ArgumentReference &argument : command.arguments) {
        const QString typed = asTyped(argument, argument.names.front());
        if (argument.required || !argument.isOption())
            usage << (argument.required ? typed : u'[' + typed + u']');
        if (shared.has(argument))
            sections << inFont('B', argument.heading.toUpper());
    }
    sections.removeDuplicates();
    printLine(".SS " + roffText(command.name) + u'\n' + usage.join(u' ')
              + " [\\fIOPTION\\fR]...\n.PP");
    printLine(roffText(command.summary + ". " + command.footer));
    printLine(tr("See also %1.").arg(sections.join(u", ")));
    for (const ArgumentReference &argument : command.arguments) {
        if (!shared.has(argument) && argument.names.front() != u"--json")
            printEntry(argument);
    }
}

class Manual final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        arguments.footer(tr("To read it without installing it: riffle-cli manual | man -l -"));
    }

    void run(Job &) override
    {
        print(R"(.TH RIFFLE\-CLI 1 "" "Riffle )" RIFFLE_VERSION R"(" "User Commands"
.SH NAME
riffle\-cli \- get datasets of any size ready for machine learning
.SH SYNOPSIS
\fBriffle\-cli\fR \fICOMMAND\fR [\fIARGUMENT\fR]...
.SH DESCRIPTION
Reads, summarises, checks, shuffles, splits, scales and converts tables, in a fixed amount of memory.
Results go to standard output, as JSON with \fB\-\-json\fR; notes and errors go to standard error.
.SH COMMANDS
)");
        const QList<CommandReference> commands = commandReference();
        const SharedOptions shared(commands);
        for (const CommandReference &command : commands)
            printCommand(command, shared);
        shared.print();
        print(R"(.SH EXIT STATUS
0 on success, 1 when the data or the system is at fault, 2 for a wrong call, 130 on an interrupt.
.SH SEE ALSO
\fBriffle\fR(1), and the manual in \fIshare/doc/riffle\fR.
)");
    }
};

} // namespace

std::unique_ptr<Command> manualCommand()
{
    return std::make_unique<Manual>();
}

} // namespace riffle::cli

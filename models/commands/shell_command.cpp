#include "commands/shell_command.h"

#include "core/resources.h"

#include <QRegularExpression>
#include <QThread>

namespace riffle {

QString shellWord(const QString &text)
{
    static const QRegularExpression harmless(QStringLiteral(R"(\A(?!=)[\w@%+=:,./-]+\z)"));
    if (harmless.match(text).hasMatch())
        return text;
    QString word;
    for (const QChar character : text) {
        const int code = character.unicode();
        if (character == u'\'')
            word += QLatin1String(R"('\'')");
        else if ((code < ' ' && code != '\n') || code == 0x7f)
            word += QStringLiteral(R"sh('"$(printf '\%1')"')sh").arg(code, 3, 8, QChar(u'0'));
        else
            word += character;
    }
    return u'\'' + word + u'\'';
}

QString shellOption(const QString &flag, const QString &value)
{
    const bool joined = flag.startsWith(u"--") && value.startsWith(u"--");
    return flag + (joined ? u'=' : u' ') + shellWord(value);
}

ShellCommand::ShellCommand(const QString &name, const QStringList &arguments)
    : m_words{QStringLiteral("riffle-cli"), name}
{
    for (const QString &argument : arguments)
        m_words << shellWord(argument);
}

ShellCommand &ShellCommand::flag(const QString &name, bool wanted)
{
    return wanted ? append(name) : *this;
}

ShellCommand &ShellCommand::option(const QString &name, const QString &value)
{
    return value.isEmpty() ? *this : append(shellOption(name, value));
}

ShellCommand &ShellCommand::append(const QString &words)
{
    if (!words.isEmpty())
        m_words << words;
    return *this;
}

QString ShellCommand::text() const
{
    const Resources now = resources();
    ShellCommand whole = *this;
    if (now.memory != Resources().memory) {
        whole.option("--memory", now.memory % MiB == 0 ? QString::number(now.memory / MiB) + u'M'
                                                       : QString::number(now.memory));
    }
    if (now.threads != std::size_t(QThread::idealThreadCount()))
        whole.option("--threads", QString::number(now.threads));
    if (now.spillFolder != cacheFolder())
        whole.option("--temp", now.spillFolder);
    return whole.m_words.join(u' ');
}

} // namespace riffle

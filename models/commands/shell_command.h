#pragma once

#include <QStringList>

namespace riffle {

/// The text as one word of a POSIX shell. It holds no control character but the line break, since
/// a terminal would act on those when they are pasted.
QString shellWord(const QString &text);

/// A flag with its value, which may itself look like a flag.
QString shellOption(const QString &flag, const QString &value);

/// A call of riffle-cli, put together for a shell.
class ShellCommand
{
public:
    explicit ShellCommand(const QString &name, const QStringList &arguments = {});

    ShellCommand &flag(const QString &name, bool wanted = true);
    /// Left out when the value is empty.
    ShellCommand &option(const QString &name, const QString &value);
    /// Words that are quoted already.
    ShellCommand &append(const QString &words);

    /// With the process's resources, where they are not the usual ones.
    QString text() const;

private:
    QStringList m_words;
};

} // namespace riffle

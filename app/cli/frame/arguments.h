#pragma once

#include "commands/reading_flags.h"

#include <QStringList>

#include <cstdint>
#include <functional>

namespace CLI {
class App;
}

namespace riffle::cli {

/// Where a command declares what it takes. A name is "--seed", "-o,--output" or, for an argument
/// known by its position, "SOURCE"; `value` is what --help calls an option's value. The variables
/// are filled before the command runs. This keeps CLI11, which is slow to compile, in one place.
class Arguments
{
public:
    /// May throw Error::wrongCall().
    using Take = std::function<void(const QString &)>;

    explicit Arguments(CLI::App &command, const char *heading = "Options")
        : m_command(command)
        , m_heading(heading)
    {
    }

    /// What is declared through the result stands under another heading in --help.
    Arguments under(const char *heading) const { return Arguments(m_command, heading); }

    void flag(const char *name, bool &target, const QString &help);
    void flag(const char *name, const std::function<void()> &take, const QString &help);
    void option(const char *name, const char *value, QString &target, const QString &help);
    void option(const char *name, const char *value, std::uint64_t &target, const QString &help);
    void option(const char *name, const char *value, const Take &take, const QString &help);
    /// An option that may be given several times.
    void repeated(const char *name, const char *value, const Take &take, const QString &help);
    void required(const char *name, const char *value, QString &target, const QString &help);
    /// All the words that belong to no option; at least `fewest` of them.
    void words(const char *name, QStringList &target, int fewest, const QString &help);
    /// Text for the end of the command's --help.
    void footer(const QString &text);

private:
    CLI::App &m_command;
    const char *m_heading;
};

} // namespace riffle::cli

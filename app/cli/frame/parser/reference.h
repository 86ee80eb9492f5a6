#pragma once

#include <QStringList>

namespace riffle::cli {

/// An option, or an argument that is known by its position.
struct ArgumentReference
{
    QStringList names{}; ///< "-o" and "--output", or "SOURCE".
    QString value{};     ///< What an option's value is called; empty for a flag.
    QString heading{};
    QString help{};
    bool required = false;
    bool repeats = false;

    bool isOption() const { return names.front().startsWith(u'-'); }
    bool operator==(const ArgumentReference &) const = default;
};

struct CommandReference
{
    QString name;
    QString summary;
    QString footer{};
    QList<ArgumentReference> arguments{};
};

/// All that the commands declare, in the order of --help.
QList<CommandReference> commandReference();

} // namespace riffle::cli

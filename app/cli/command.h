#pragma once

#include "cli/frame/arguments.h"
#include "core/job.h"

#include <memory>
#include <vector>

namespace riffle::cli {

/// One command of riffle-cli. Resources, --json, progress, interrupts, errors and the exit code
/// are seen to around it.
class Command
{
public:
    virtual ~Command() = default;

    virtual void declare(Arguments &arguments) = 0;
    /// Fails by throwing.
    virtual void run(Job &job) = 0;

    /// Whether --json was given.
    bool json = false;
};

/// One entry of the command list.
struct CommandKind
{
    const char *name;
    const char *summary;
    std::unique_ptr<Command> (*make)();
};

/// Every command, in the order of --help.
const std::vector<CommandKind> &commands();

} // namespace riffle::cli

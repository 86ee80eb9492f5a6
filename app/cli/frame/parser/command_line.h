#pragma once

#include "cli/command.h"
#include "core/resources.h"

namespace riffle::cli {

/// What the command line asks for.
struct Call
{
    /// Null when it asked for help or the version, which have been printed.
    std::unique_ptr<Command> command{};
    Resources resources{};
};

/// A mistake is a wrong call.
Call parseCommandLine(int argc, char **argv);

} // namespace riffle::cli

#pragma once

#include "cli/frame/arguments.h"
#include "core/wording.h"
#include "library/download/retries.h"

namespace riffle::cli {

inline void declarePatience(Arguments &arguments, Patience &patience)
{
    const auto takeSeconds = [&patience](const QString &text) {
        constexpr std::uint64_t day = 86'400;
        patience.stall =
            std::chrono::seconds(std::clamp<std::uint64_t>(wholeNumber("--timeout", text), 1, day));
    };
    arguments.option("--timeout", "SECONDS", takeSeconds,
                     tr("How long a server may send nothing (default 30)"));
    arguments.option("--retries", "N", patience.retries,
                     tr("How often to try each mirror again (default 3)"));
}

} // namespace riffle::cli

#pragma once

#include "cli/frame/arguments.h"
#include "core/error.h"
#include "core/resources.h"
#include "core/wording.h"
#include "recipe/shards/shard_size.h"

namespace riffle::cli {

inline void declareShardFlags(Arguments &arguments, ShardSize &size)
{
    const auto positive = [](std::uint64_t number, const char *flag, const char *example) {
        if (number == 0)
            throw Error::wrongCall(tr("%1 takes an amount such as %2.")
                                       .arg(QLatin1String(flag), QLatin1String(example)));
        return number;
    };
    arguments.option(
        "--shard-rows", "N",
        [&size, positive](const QString &text) {
            size.rows = positive(wholeNumber("--shard-rows", text), "--shard-rows", "100000");
        },
        tr("Make OUT a folder of parts with this many rows each"));
    arguments.option(
        "--shard-size", "SIZE",
        [&size, positive](const QString &text) {
            size.bytes = positive(parseByteSize(text).value_or(0), "--shard-size", "256M");
        },
        tr("The same, by the size of each part's rows before encoding"));
}

} // namespace riffle::cli

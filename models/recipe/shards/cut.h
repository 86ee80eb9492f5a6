#pragma once

#include "core/source.h"
#include "recipe/shards/shard_size.h"

namespace riffle {

/// Reads the table into a spill file, and returns its consecutive parts: at least one, even for no
/// rows. Each can be scanned as often as a format needs. With `commonLabels`, the text that is a
/// category in the whole table is declared as one, with the same labels in every part.
std::vector<std::shared_ptr<Source>> cutIntoShards(const std::shared_ptr<Source> &table,
                                                   ShardSize size, bool commonLabels, Job &job);

/// "00042", which sorts as the number does.
QString shardNumber(std::size_t index);

} // namespace riffle

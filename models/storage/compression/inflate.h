#pragma once

#include "storage/inputs/origin.h"

namespace riffle {

/// What a zip's directory says of a member's content.
struct Checksum
{
    std::uint64_t size = 0;
    std::uint32_t crc = 0;
};

/// How many bytes of content lie between the places at which inflating can start.
constexpr std::uint64_t restartSpacing = std::uint64_t(16) << 20;

/// The content of a gzip file or, given its checksum, of a bare deflate stream. Reading leaves
/// restart points behind, so that a jump to any offset read before is quick.
std::shared_ptr<Input> inflatedInput(std::shared_ptr<Input> packed, Origin origin,
                                     std::optional<Checksum> checksum = {});

} // namespace riffle

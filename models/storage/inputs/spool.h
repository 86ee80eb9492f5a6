#pragma once

#include "storage/file.h"
#include "storage/inputs/origin.h"

namespace riffle {

/// Bytes that can only be made from front to back. Successive calls may be for different jobs.
class Decoder
{
public:
    virtual ~Decoder() = default;

    /// Some of the next bytes: 0 at the end, and nothing when it is worth asking again.
    virtual std::optional<std::size_t> decode(std::span<char> out, Job &job) = 0;
    /// The share of its work that is done; 0 when unknown.
    virtual double fraction() const { return 0; }
};

using MakeDecoder = std::function<std::unique_ptr<Decoder>()>;

struct Spooling
{
    std::optional<std::uint64_t> size{};
    bool live = false;
    /// The most disk space to use. By default a quarter of what is free, and 32 GiB at most.
    std::optional<std::uint64_t> limit{};
};

/// Keeps a copy of what has been decoded, so that reading it again from any offset is quick.
/// What lies past the limit is decoded afresh for each reader.
std::shared_ptr<Input> spooledInput(MakeDecoder make, Origin origin, const Spooling &spooling = {});

/// Keeps all that came through the pipe, for every input that is open on it.
std::shared_ptr<Input> pipeInput(File pipe, Origin origin, bool live);

} // namespace riffle

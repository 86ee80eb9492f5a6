#pragma once

#include "storage/input.h"

#include <functional>

namespace riffle {

/// A stream whose read() is that function.
template<typename Read>
std::unique_ptr<Stream> streamOf(Read function)
{
    struct FunctionStream final : Stream
    {
        explicit FunctionStream(Read given)
            : function(std::move(given))
        {
        }
        std::size_t read(std::span<char> out) override { return function(out); }
        Read function;
    };
    return std::make_unique<FunctionStream>(std::move(function));
}

/// Returns less than `out` holds only at the end, even for a live input.
std::size_t readFully(Stream &stream, std::span<char> out);

/// Hands over everything from `offset` on, a piece at a time, and returns where it ended.
std::uint64_t readThrough(Input &input, Job &job, std::uint64_t offset,
                          const std::function<void(std::string_view)> &take = {});

/// The size, for which an input may have to be read to its end.
std::uint64_t measuredSize(Input &input, Job &job);

/// A place in an input that outlives jobs: each read is made for the job that asks.
class Cursor
{
public:
    explicit Cursor(std::shared_ptr<Input> input)
        : m_input(std::move(input))
    {
    }

    Input &input() const { return *m_input; }
    std::uint64_t position() const { return m_position; }
    /// The share of the input that lies behind the position; 0 when unknown.
    double fraction() const;

    void seek(std::uint64_t position);
    std::size_t read(std::span<char> out, Job &job);

private:
    std::shared_ptr<Input> m_input;
    std::uint64_t m_position = 0;
    std::unique_ptr<Stream> m_stream;
    const Job *m_streamsJob = nullptr;
};

} // namespace riffle

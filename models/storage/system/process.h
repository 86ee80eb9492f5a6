#pragma once

#include <cstdint>
#include <optional>

namespace riffle {

/// What every program does once its application object exists, before any thread starts.
void startUp();

/// From now on, Ctrl+C and SIGTERM no longer end the process, but are noted.
void catchInterruptions();
/// The exit code that stands for the signal that was noted, if any was.
std::optional<int> interruption();

/// Lets others go before the calling thread and those that it starts.
void lowerThreadPriority();

enum class StandardStream : std::uint8_t { Output = 1, Error = 2 };
bool isTerminal(StandardStream stream);
/// In characters, where the stream is a terminal that tells.
std::optional<int> terminalWidth(StandardStream stream);

} // namespace riffle

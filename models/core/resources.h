#pragma once

#include <QString>

#include <cstddef>
#include <optional>

namespace riffle {

constexpr std::size_t KiB = 1024;
constexpr std::size_t MiB = 1024 * KiB;

/// What the whole process may use, shared by all its tabs and jobs.
struct Resources
{
    std::size_t memory = 512 * MiB;
    std::size_t threads = 0; ///< 0 means one for each core.
    QString spillFolder{};   ///< Empty means the cache folder, which unlike /tmp is a real disk.
};

/// The current settings, with their defaults filled in.
Resources resources();
void setResources(const Resources &resources);

/// Riffle's folder for files that may be deleted at any time. It may not exist yet.
QString cacheFolder();

/// "128M", "2G", "65536" as a number of bytes.
std::optional<std::size_t> parseByteSize(const QString &text);

/// A share of the memory budget, held until it is destroyed.
class Reservation
{
public:
    Reservation() = default;
    /// Takes `wanted` bytes, or as many as are free. It never waits and never gives less than
    /// `needed`, so every job can run, if slowly, beside the others.
    Reservation(std::size_t needed, std::size_t wanted);
    Reservation(Reservation &&other) noexcept;
    Reservation &operator=(Reservation &&other) noexcept;
    ~Reservation();

    std::size_t bytes() const { return m_bytes; }
    /// The part of the budget that nobody holds.
    static std::size_t available();

private:
    std::size_t m_bytes = 0;
};

} // namespace riffle

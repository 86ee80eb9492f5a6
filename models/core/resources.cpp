#include "core/resources.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QThread>

#include <cmath>
#include <mutex>
#include <utility>

namespace riffle {

namespace {

struct Budget
{
    std::mutex mutex;
    Resources settings;
    std::size_t reserved = 0;

    std::size_t unreserved() const { return settings.memory - std::min(reserved, settings.memory); }
};

Budget &budget()
{
    static Budget instance;
    return instance;
}

} // namespace

Resources resources()
{
    const std::scoped_lock lock(budget().mutex);
    Resources filled = budget().settings;
    if (filled.threads == 0)
        filled.threads = std::size_t(QThread::idealThreadCount());
    if (filled.spillFolder.isEmpty())
        filled.spillFolder = cacheFolder();
    return filled;
}

void setResources(const Resources &resources)
{
    const std::scoped_lock lock(budget().mutex);
    budget().settings = resources;
}

QString cacheFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/riffle";
}

std::optional<std::size_t> parseByteSize(const QString &text)
{
    static const QRegularExpression form(QStringLiteral(R"(^(\d+(?:\.\d+)?) ?([KMGT]?)I?B?$)"));
    const QRegularExpressionMatch match = form.match(text.trimmed().toUpper());
    if (!match.hasMatch())
        return std::nullopt;
    const QString unit = match.captured(2);
    const int power = unit.isEmpty() ? 0 : int(QStringLiteral("KMGT").indexOf(unit)) + 1;
    const double bytes = std::ldexp(match.captured(1).toDouble(), 10 * power);
    if (bytes >= 0x1p62)
        return std::nullopt;
    return std::size_t(bytes);
}

Reservation::Reservation(std::size_t needed, std::size_t wanted)
{
    const std::scoped_lock lock(budget().mutex);
    m_bytes = std::max(needed, std::min(wanted, budget().unreserved()));
    budget().reserved += m_bytes;
}

Reservation::Reservation(Reservation &&other) noexcept
    : m_bytes(std::exchange(other.m_bytes, 0))
{
}

Reservation &Reservation::operator=(Reservation &&other) noexcept
{
    std::swap(m_bytes, other.m_bytes);
    return *this;
}

Reservation::~Reservation()
{
    const std::scoped_lock lock(budget().mutex);
    budget().reserved -= m_bytes;
}

std::size_t Reservation::available()
{
    const std::scoped_lock lock(budget().mutex);
    return budget().unreserved();
}

} // namespace riffle

#include "statistics/summarise.h"
#include "statistics/value_key.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>

namespace riffle {

namespace {

constexpr qint64 summaryCacheBytes = 64 * MiB;

/// Writes a value's parts as bytes, or reads them back, in this machine's layout.
class SummaryBytes
{
public:
    SummaryBytes() = default;
    explicit SummaryBytes(QByteArray bytes)
        : m_bytes(std::move(bytes))
        , m_reading(true)
    {
    }

    const QByteArray &bytes() const { return m_bytes; }

    template<typename... Parts>
    void operator()(Parts &...parts)
    {
        (pass(parts), ...);
    }

private:
    void passRaw(void *data, std::size_t size)
    {
        if (!m_reading)
            m_bytes.append(static_cast<const char *>(data), qsizetype(size));
        else
            std::memcpy(data, m_bytes.constData() + std::exchange(m_at, m_at + size), size);
    }

    template<typename T>
        requires std::is_trivially_copyable_v<T>
    void pass(T &value)
    {
        passRaw(&value, sizeof value);
    }

    template<typename List>
        requires requires(List list) { list.resize(0); }
    void pass(List &list)
    {
        auto size = list.size();
        pass(size);
        list.resize(size);
        for (auto &element : list)
            pass(element);
    }

    void pass(std::optional<std::string> &text)
    {
        bool present = text.has_value();
        std::string content = text.value_or("");
        (*this)(present, content);
        if (present)
            text = content;
    }

    void pass(Histogram &h) { (*this)(h.from, h.width, h.counts, h.below, h.above, h.exact); }
    void pass(FrequentValue &v) { (*this)(v.text, v.count, v.error, v.cut); }
    void pass(ClassSummary &c) { (*this)(c.label, c.rows, c.columns); }
    void pass(SummaryOptions &o) { (*this)(o.basic, o.weight, o.by, o.unweighted); }
    void pass(TableSummary &t)
    {
        (*this)(t.options, t.weight, t.rows, t.complete, t.columns, t.classes);
    }
    void pass(ColumnSummary &c)
    {
        (*this)(c.name, c.type, c.valueType, c.totals, c.distinct, c.quantiles, c.histogram, c.top,
                c.trace);
    }

    QByteArray m_bytes;
    std::size_t m_at = 0;
    bool m_reading = false;
};

QDir summaryFolder()
{
    return cacheFolder() + QStringLiteral("/summaries");
}

/// The name covers the layout too, so a file from another version or machine is never opened.
QString summaryPath(const QByteArray &fingerprint, SummaryOptions options)
{
    SummaryBytes key;
    key(options);
    const QByteArray layout = "1 " RIFFLE_VERSION " " + QSysInfo::buildAbi().toLatin1();
    const QByteArray hash =
        QCryptographicHash::hash(layout + key.bytes() + fingerprint, QCryptographicHash::Sha256);
    return summaryFolder().filePath(QString::fromLatin1(hash.first(16).toHex()));
}

QByteArray checksumOf(const QByteArray &bytes)
{
    const ValueKey hash = keyOfText({bytes.constData(), std::size_t(bytes.size())});
    return {reinterpret_cast<const char *>(&hash), sizeof hash};
}

void dropOldSummaries()
{
    qint64 kept = 0;
    for (const QFileInfo &file : summaryFolder().entryInfoList(QDir::Files, QDir::Time)) {
        kept += std::max<qint64>(file.size(), 64 * KiB);
        if (kept > summaryCacheBytes)
            QFile::remove(file.filePath());
    }
}

} // namespace

std::optional<TableSummary> cachedSummary(const QByteArray &fingerprint,
                                          const SummaryOptions &options)
{
    QFile file(summaryPath(fingerprint, options));
    if (fingerprint.isEmpty() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QByteArray checksum = file.read(sizeof(ValueKey));
    SummaryBytes stored(file.readAll());
    if (checksum != checksumOf(stored.bytes()))
        return std::nullopt;
    TableSummary summary;
    stored(summary);
    return summary;
}

void cacheSummary(const QByteArray &fingerprint, const TableSummary &summary)
{
    const bool hasFeatures = std::ranges::any_of(
        summary.columns, [](const ColumnSummary &column) { return column.features != nullptr; });
    if (fingerprint.isEmpty() || !summary.complete || hasFeatures
        || !summaryFolder().mkpath(QStringLiteral(".")))
        return;
    SummaryBytes stored;
    TableSummary copy = summary;
    stored(copy);
    // It quotes the data, so it is the owner's alone. A failed write shows in the checksum.
    QSaveFile file(summaryPath(fingerprint, summary.options));
    if (file.open(QIODevice::WriteOnly)
        && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)) {
        file.write(checksumOf(stored.bytes()) + stored.bytes());
        file.commit();
    }
    dropOldSummaries();
}

} // namespace riffle

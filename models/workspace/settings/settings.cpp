#include "workspace/settings/settings.h"

#include <QSettings>

#include <future>
#include <mutex>

namespace riffle {

namespace {

/// QSettings syncs its file at every change, which takes long while a job writes, and holds up
/// readers meanwhile. So a thread writes the changes, and until it has, a snapshot answers.
class SettingsFile
{
public:
    QVariant value(const QString &key)
    {
        const std::scoped_lock lock(m_mutex);
        return m_snapshot ? m_snapshot->value(key) : QSettings().value(key);
    }

    void change(const QString &key, const QVariant &value)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_snapshot) {
            m_snapshot = readAll();
            m_writer = std::async(std::launch::async, [this] { writeChanges(); });
        }
        m_snapshot->insert(key, value);
        m_changes.insert(key, value);
    }

    void wait() const
    {
        if (m_writer.valid())
            m_writer.wait();
    }

private:
    static QVariantHash readAll()
    {
        const QSettings file;
        QVariantHash all;
        for (const QString &key : file.allKeys())
            all.insert(key, file.value(key));
        return all;
    }

    QVariantHash takeChanges()
    {
        const std::scoped_lock lock(m_mutex);
        if (m_changes.isEmpty())
            m_snapshot.reset();
        return std::exchange(m_changes, {});
    }

    void writeChanges()
    {
        for (QVariantHash changes; !(changes = takeChanges()).isEmpty();) {
            QSettings file;
            for (const auto &[key, value] : changes.asKeyValueRange())
                value.isValid() ? file.setValue(key, value) : file.remove(key);
        }
    }

    std::mutex m_mutex;
    std::optional<QVariantHash> m_snapshot;
    QVariantHash m_changes;
    std::future<void> m_writer;
};

SettingsFile &settingsFile()
{
    static SettingsFile file;
    return file;
}

} // namespace

QVariant storedSetting(const QString &key, const QVariant &usual)
{
    const QVariant value = settingsFile().value(key);
    return value.isValid() ? value : usual;
}

void storeSetting(const QString &key, const QVariant &value)
{
    if (value != storedSetting(key))
        settingsFile().change(key, value);
}

void waitUntilSettingsAreWritten()
{
    settingsFile().wait();
}

} // namespace riffle

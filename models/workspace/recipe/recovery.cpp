#include "workspace/recipe/recovery.h"

#include "recipe/recipe_file.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

namespace riffle {

namespace {

QDir recoveryFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)
            + QLatin1String("/riffle/unsaved")};
}

} // namespace

/// Held by the running program that a copy belongs to.
class OwnerLock : public QLockFile
{
public:
    explicit OwnerLock(const QString &copy)
        : QLockFile(copy + QLatin1String(".lock"))
    {
        setStaleLockTime(0);
    }
};

/// Writers may overtake one another, so each writes the newest wish and not its own.
class RecoveryCopy::Disk
{
public:
    /// False when nothing changes.
    bool wish(std::optional<Recipe> recipe)
    {
        const std::scoped_lock lock(m_wishMutex);
        std::swap(m_wish, recipe);
        return m_wish || recipe;
    }

    void fulfil()
    {
        const std::scoped_lock writing(m_fileMutex);
        std::unique_lock reading(m_wishMutex);
        const std::optional<Recipe> recipe = m_wish;
        reading.unlock();
        if (!recipe) {
            QFile::remove(m_path);
            return;
        }
        recoveryFolder().mkpath(".");
        if (m_owner.isLocked() || m_owner.tryLock())
            saveRecipe(*recipe, m_path, true);
    }

private:
    const QString m_path =
        recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json");
    OwnerLock m_owner{m_path};
    std::mutex m_fileMutex;
    std::mutex m_wishMutex;
    std::optional<Recipe> m_wish;
};

RecoveryCopy::RecoveryCopy()
    : m_disk(std::make_shared<Disk>())
{
}

void RecoveryCopy::keep(std::optional<Recipe> recipe)
{
    if (!m_disk->wish(std::move(recipe)))
        return;
    auto work = [disk = m_disk](Job &) {
        disk->fulfil();
        return Delivery();
    };
    m_writing.start(std::move(work), {}, 1);
}

QList<Recipe> takeRecoveredRecipes()
{
    QList<Recipe> recipes;
    for (const QFileInfo &file : recoveryFolder().entryInfoList({"*.json"}, QDir::Files)) {
        OwnerLock owner(file.filePath());
        if (!owner.tryLock())
            continue;
        try {
            recipes << loadRecipe(file.filePath());
            QFile::remove(file.filePath());
        } catch (const Error &) {
            continue; // It stays for the version of Riffle that wrote it.
        }
    }
    return recipes;
}

} // namespace riffle

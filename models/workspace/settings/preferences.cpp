#include "workspace/settings/preferences.h"

#include "workspace/settings/settings.h"

namespace riffle {

namespace {

/// The settings' names, each beside its member: one list for reading and writing.
template<typename Chosen, typename Visit>
void forEachPreference(Chosen &chosen, Visit visit)
{
    visit("preferences/memory", chosen.resources.memory);
    visit("preferences/threads", chosen.resources.threads);
    visit("preferences/spillFolder", chosen.resources.spillFolder);
    visit("preferences/exportFolder", chosen.exportFolder);
    visit("preferences/cacheLimit", chosen.cacheLimit);
}

void readPreference(const QVariant &stored, QString &text)
{
    text = stored.toString();
}

template<typename Number>
void readPreference(const QVariant &stored, Number &number)
{
    bool valid = false;
    if (const Number read = stored.toULongLong(&valid); valid)
        number = read;
}

} // namespace

Preferences Preferences::stored()
{
    Preferences chosen;
    forEachPreference(
        chosen, [](const char *key, auto &member) { readPreference(storedSetting(key), member); });
    chosen.resources.memory = std::max(chosen.resources.memory, leastMemory);
    return chosen;
}

void Preferences::store() const
{
    forEachPreference(*this, [](const char *key, const auto &member) {
        storeSetting(key, QStringLiteral("%1").arg(member));
    });
}

void Preferences::apply() const
{
    setResources(resources);
    setCacheLimit(cacheLimit);
}

} // namespace riffle

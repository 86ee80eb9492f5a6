#pragma once

#include <QVariant>

// What the window keeps from one run to the next. Storing never waits for the disk.

namespace riffle {

QVariant storedSetting(const QString &key, const QVariant &usual = {});
/// An invalid value removes the setting.
void storeSetting(const QString &key, const QVariant &value);

void waitUntilSettingsAreWritten();

} // namespace riffle

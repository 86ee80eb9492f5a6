#pragma once

#include "steps/settings.h"

#include <functional>

class QWidget;

namespace riffle {

/// The control for one setting of a step.
struct SettingEditor
{
    QWidget *widget;
    /// Undefined while the setting is left to its default.
    std::function<QJsonValue()> value;
};

/// `columns` are those of the step's input.
SettingEditor editorFor(const Setting &setting, const QJsonValue &value, const Schema &columns);

} // namespace riffle

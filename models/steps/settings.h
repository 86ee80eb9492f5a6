#pragma once

#include "core/schema.h"

#include <QJsonObject>
#include <QList>

namespace riffle {

/// Describes one setting of a step, so that a form can be built and a recipe checked.
struct Setting
{
    enum class Kind : std::uint8_t {
        Column,  ///< The name of a column of the step's input.
        Columns, ///< An array of such names.
        Choice,  ///< The name of one of `choices`.
        Flag,
        Count,  ///< A whole number from 0.
        Number, ///< Any number.
        Text,
        Texts, ///< An array of strings.
        Pairs, ///< An object of strings: what to look for, and what takes its place.
        File,  ///< Another table: {"paths": [...], "options": ReadOptions::toJson()}.
    };
    struct Choice
    {
        QString name;
        QString label;
    };

    QString name; ///< Its key in Step::settings.
    QString label;
    Kind kind = Kind::Text;
    /// The default. A setting without one must be given, if it applies.
    QJsonValue preset{};
    QList<Choice> choices{};
    QList<Type> types{}; ///< The columns to offer; any when empty.
    /// It applies only while the Choice named `when` is one of `is`.
    QString when{};
    QStringList is{};
    QString hint{}; ///< A placeholder or a tooltip.
};

/// A step's settings, checked against their descriptions and with the defaults filled in.
class Settings
{
public:
    /// An unknown key, a value of the wrong kind or a missing one is a wrong call.
    Settings(const QList<Setting> &described, const QJsonObject &given);

    QJsonValue value(const char *name) const { return m_values[QLatin1String(name)]; }
    QString text(const char *name) const { return value(name).toString(); }
    bool is(const char *name, const char *choice) const
    {
        return text(name) == QLatin1String(choice);
    }
    bool flag(const char *name) const { return value(name).toBool(); }
    double number(const char *name) const { return value(name).toDouble(); }
    std::uint64_t count(const char *name) const { return std::uint64_t(value(name).toInteger()); }
    QStringList texts(const char *name) const;
    /// The label of the choice that was made.
    QString choiceLabel(const char *name) const;

    /// Where the named columns are. One that is absent or of an unfit type is a wrong call.
    std::size_t column(const char *name, const Schema &schema) const;
    std::vector<std::size_t> columns(const char *name, const Schema &schema) const;
    /// Nothing when the setting is empty.
    std::optional<std::size_t> optionalColumn(const char *name, const Schema &schema) const;
    /// "age, hours and 3 more", for a description.
    QString listed(const char *name) const;

private:
    const Setting &described(const char *name) const;

    QList<Setting> m_described;
    QJsonObject m_values;
};

} // namespace riffle

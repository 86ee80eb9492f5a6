#include "core/wording.h"
#include "steps/columns/retype.h"
#include "steps/derive/cells.h"
#include "steps/derive/derived_columns.h"
#include "steps/kinds.h"

#include <QJsonArray>

#include <chrono>

namespace riffle {

namespace {

std::chrono::year_month_day calendarDate(std::int64_t day)
{
    return std::chrono::sys_days(std::chrono::days(day));
}

struct DatePart
{
    const char *name;
    std::int64_t (*ofDay)(std::int64_t day); ///< Null for a part of the time of day.
    std::int64_t microseconds = 0;           ///< Its unit, and how many make the next one.
    std::int64_t count = 0;
};

constexpr std::array<DatePart, 9> dateParts{{
    {"year", [](std::int64_t day) -> std::int64_t { return int(calendarDate(day).year()); }},
    {"month", [](std::int64_t day) -> std::int64_t { return unsigned(calendarDate(day).month()); }},
    {"day", [](std::int64_t day) -> std::int64_t { return unsigned(calendarDate(day).day()); }},
    {"weekday", [](std::int64_t day) { return (day % 7 + 10) % 7; }},
    {"yearday",
     [](std::int64_t day) -> std::int64_t {
         const std::chrono::sys_days first = calendarDate(day).year() / 1 / 1;
         return day - first.time_since_epoch().count() + 1;
     }},
    {"days", [](std::int64_t day) { return day; }},
    {"hour", nullptr, 3'600'000'000, 24},
    {"minute", nullptr, 60'000'000, 60},
    {"second", nullptr, 1'000'000, 60},
}};

const DatePart &datePartNamed(const QString &name)
{
    QStringList names;
    for (const DatePart &part : dateParts) {
        if (name == QLatin1String(part.name))
            return part;
        names << QLatin1String(part.name);
    }
    throw Error::wrongCall(tr("A date has no part “%1”.").arg(name),
                           tr("Choose from %1.").arg(names.join(u", ")));
}

DerivedColumn datePartColumn(const Field &field, std::size_t column, const DatePart &part)
{
    return {{.name = field.name + QChar(u'_') + QLatin1String(part.name), .type = Type::Integer},
            std::nullopt,
            [=](const Batch &input, Column &scratch) -> const Column & {
                Column &cells = editableValues(input, column, scratch);
                const bool timed = std::exchange(cells.type, Type::Integer) == Type::DateTime;
                std::int64_t lastDay = INT64_MIN;
                std::int64_t ofLastDay = 0;
                for (std::size_t row = 0; row < cells.size(); ++row) {
                    std::int64_t &value = cells.integers[row];
                    const std::int64_t day = timed ? dayOfMoment(value) : value;
                    if (part.ofDay && std::exchange(lastDay, day) != day)
                        ofLastDay = part.ofDay(day);
                    if (part.ofDay || !timed)
                        value = cells.missing[row] ? 0 : ofLastDay;
                    else
                        value = (value - day * microsecondsPerDay) / part.microseconds % part.count;
                }
                return cells;
            }};
}

std::shared_ptr<Source> applyDateParts(std::shared_ptr<Source> input, const Settings &settings,
                                       StepContext &)
{
    input = withTextReadAs(Type::DateTime, input, settings.texts("columns"));
    return deriveColumns(std::move(input), [=](const Schema &schema) {
        const auto columns = settings.columns("columns", schema);
        return replacingColumns(schema, columns, [&](std::size_t i) {
            const Field &field = schema[columns[i]];
            DerivedColumns parts;
            if (settings.flag("keep"))
                parts.push_back({field, columns[i]});
            for (const QString &name : settings.texts("parts"))
                parts.push_back(datePartColumn(field, columns[i], datePartNamed(name)));
            return parts;
        });
    });
}

} // namespace

StepKind datePartsStep()
{
    using enum Setting::Kind;
    return {
        .name = "date-parts",
        .title = tr("Date parts"),
        .group = "Columns",
        .help = tr("The parts are year, month, day, weekday (Monday is 0), yearday, days (since "
                   "1970), hour, minute and second."),
        .settings = {{"columns", tr("Columns"), Columns, {}, {}, {Type::Date, Type::DateTime}},
                     {"parts", tr("Parts"), Texts, QJsonArray{"year", "month", "day", "weekday"}},
                     {"keep", tr("Keep the dates too"), Flag, false}},
        .apply = applyDateParts,
        .describe = [](const Settings &settings) {
            return tr("Take %1 from %2").arg(settings.listed("parts"), settings.listed("columns"));
        }};
}

} // namespace riffle

#include "formats/values/type_choice.h"

#include "core/wording.h"

#include <QJsonArray>

namespace riffle {

namespace {

using enum CellReading;
using Tally = TypeEvidence::Tally;

/// Two readings of which a table should use one.
struct Rivals
{
    CellReading first;
    CellReading second;

    /// The one that the table's unambiguous columns use, if they agree.
    std::optional<CellReading> habitIn(std::span<const TypeEvidence> table) const
    {
        const auto insistsOn = [&](CellReading one, CellReading other) {
            return std::ranges::any_of(table, [&](const TypeEvidence &column) {
                return column[one].fitsAll() && !column[other].fitsAll();
            });
        };
        const bool onFirst = insistsOn(first, second);
        if (onFirst == insistsOn(second, first))
            return std::nullopt;
        return onFirst ? first : second;
    }
};

constexpr Rivals numberRivals{PointNumber, CommaNumber};
constexpr Rivals dateRivals{DayFirst, MonthFirst};

bool isNumberReading(CellReading reading)
{
    return reading == PointNumber || reading == CommaNumber;
}

CellReading nearestOf(std::initializer_list<CellReading> readings, const TypeEvidence &column)
{
    return std::ranges::min(readings, {}, [&](CellReading each) { return column[each].misfits(); });
}

Fix decimalFix(const QString &label, char mark)
{
    return {label, ReadOptions{.decimalMark = mark}.toJson()};
}

Fix orderFix(const QString &label, DateOrder order)
{
    return {label, ReadOptions{.dateOrder = order}.toJson()};
}

class TypeChooser
{
public:
    TypeChooser(std::span<const TypeEvidence> table, const ReadOptions &options,
                bool pointsMayGroup)
        : m_options(options)
        , m_pointsMayGroup(pointsMayGroup)
        , m_numberHabit(numberRivals.habitIn(table))
        , m_dateHabit(dateRivals.habitIn(table))
    {
        if (options.decimalMark)
            m_numberHabit = *options.decimalMark == ',' ? CommaNumber : PointNumber;
        if (options.dateOrder)
            m_dateHabit = *options.dateOrder == DateOrder::DayFirst ? DayFirst : MonthFirst;
    }

    TypeChoice choose(const QString &name, const TypeEvidence &column) const
    {
        std::optional<Type> chosen = m_options.columns.value(name).type;
        if (!chosen && m_options.allText)
            chosen = Type::Text;
        TypeChoice choice = chosen ? honour(*chosen, name, column) : infer(name, column);
        choice.spelling.missingMarks = missingMarksFor(name, m_options);
        return choice;
    }

private:
    TypeChoice infer(const QString &name, const TypeEvidence &column) const
    {
        if (column.cells() == 0)
            return {.spelling = {.vacant = true}};
        if (column[Boolean].fitsAll())
            return {.spelling = {.type = Type::Boolean}};
        if (column[PointNumber].fitsAll() || column[CommaNumber].fitsAll())
            return chooseNumbers(name, column);
        if (column[DayFirst].fitsAll() || column[MonthFirst].fitsAll())
            return chooseDates(name, column);
        if (const TypeEvidence amounts = column.ofAmounts();
            amounts[PointNumber].fitsAll() || amounts[CommaNumber].fitsAll()) {
            return {.note = Note{tr("Column “%1” stays text, because its numbers have the unit %2.")
                                     .arg(name, quotedExcerpt(column.unit())),
                                 {readAsNumbersFix(name)}}};
        }
        return chooseText(name, column);
    }

    /// The evidence still tells how the chosen type is spelled.
    TypeChoice honour(Type type, const QString &name, const TypeEvidence &column) const
    {
        if (type == Type::Tensor) {
            throw Error::wrongCall(
                tr("The text in column “%1” cannot be read as a tensor.").arg(name));
        }
        if (isTextual(type))
            return {.spelling = {.type = type, .chosen = true}};
        if (isNumeric(type) && !column.unit().empty()) {
            TypeChoice choice = honour(type, name, column.ofAmounts());
            choice.spelling.unit = column.unit();
            return choice;
        }
        TypeChoice choice = infer(name, column);
        if (isTextual(choice.spelling.type)) {
            const Rivals &rivals = isNumeric(type) ? numberRivals : dateRivals;
            const std::optional<CellReading> habit = isNumeric(type) ? m_numberHabit : m_dateHabit;
            const bool tied = column[rivals.first].misfits() == column[rivals.second].misfits();
            const auto nearest = tied ? habit : nearestOf({rivals.first, rivals.second}, column);
            choice = nearest ? readAs(*nearest, column) : TypeChoice();
        }
        choice.spelling.type = type;
        choice.spelling.chosen = true;
        return choice;
    }

    static TypeChoice readAs(CellReading reading, const TypeEvidence &column)
    {
        const Tally &tally = column[reading];
        Spelling spelling;
        if (!isNumberReading(reading)) {
            spelling.type = tally.wide ? Type::DateTime : Type::Date;
            if (tally.telling)
                spelling.dateOrder =
                    reading == DayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
        } else if (!tally.wide || !column.hasHugeIntegers()) {
            spelling.type = tally.wide ? Type::Real : Type::Integer;
            spelling.decimalMark = reading == CommaNumber ? ',' : '.';
            spelling.grouped = tally.telling;
        }
        return {.spelling = spelling};
    }

    TypeChoice chooseNumbers(const QString &name, const TypeEvidence &column) const
    {
        const Tally &point = column[PointNumber];
        const Tally &comma = column[CommaNumber];
        if (!point.fitsAll() || !comma.fitsAll())
            return readAs(point.fitsAll() ? PointNumber : CommaNumber, column);
        if (m_numberHabit || point.wide == comma.wide)
            return readAs(m_numberHabit.value_or(PointNumber), column);

        const QString example = quotedExcerpt(column.example());
        if (point.wide) {
            TypeChoice choice = readAs(PointNumber, column);
            choice.doubtful = m_pointsMayGroup;
            if (m_pointsMayGroup) {
                choice.note = Note{
                    tr("In column “%1”, %2 is read as a decimal, though its point could separate "
                       "thousands.")
                        .arg(name, example),
                    {decimalFix(tr("Points separate thousands"), ','),
                     decimalFix(tr("Points are decimal"), '.')}};
            }
            return choice;
        }
        return {.doubtful = true,
                .note = Note{tr("Column “%1” stays text, because the comma in %2 could separate "
                                "thousands or be a decimal mark.")
                                 .arg(name, example),
                             ambiguityFixes(Type::Real, m_options)}};
    }

    TypeChoice chooseDates(const QString &name, const TypeEvidence &column) const
    {
        if (!column[DayFirst].fitsAll() || !column[MonthFirst].fitsAll())
            return readAs(column[DayFirst].fitsAll() ? DayFirst : MonthFirst, column);
        if (m_dateHabit || !column[DayFirst].telling)
            return readAs(m_dateHabit.value_or(DayFirst), column);
        return {.doubtful = true,
                .note = Note{tr("Column “%1” stays text, because its dates, such as %2, fit both "
                                "day first and month first.")
                                 .arg(name, quotedExcerpt(column.example())),
                             ambiguityFixes(Type::Date, m_options)}};
    }

    static TypeChoice chooseText(const QString &name, const TypeEvidence &column)
    {
        const CellReading nearest =
            nearestOf({PointNumber, CommaNumber, DayFirst, MonthFirst}, column);
        const Tally &tally = column[nearest];
        if (tally.givenUp)
            return {};
        // A few: a twentieth of the cells, a fifth where all say the same, or one of three.
        const std::uint64_t share = tally.oddCells == 1 ? 3 : tally.oddTexts.size() == 1 ? 5 : 20;
        if (tally.oddCells * share > column.cells())
            return {.doubtful = tally.oddCells * 2 < column.cells()};

        const QString text = isNumberReading(nearest)
                                 ? tr("Column “%1” stays text: it holds numbers but for %2 (%3).")
                                 : tr("Column “%1” stays text: it holds dates but for %2 (%3).");
        return {.doubtful = true,
                .note = Note{text.arg(name, counted(tally.oddCells, tr("cell"), tr("cells")),
                                      excerptsOf(tally.oddTexts)),
                             oddCellFixes(name, tally.oddTexts)}};
    }

    const ReadOptions &m_options;
    const bool m_pointsMayGroup;
    std::optional<CellReading> m_numberHabit;
    std::optional<CellReading> m_dateHabit;
};

} // namespace

std::vector<std::string> missingMarksFor(const QString &column, const ReadOptions &options)
{
    std::vector<std::string> marks;
    for (const QString &mark : options.missing + options.columns.value(column).missing)
        marks.push_back(mark.trimmed().toStdString());
    return marks;
}

Fix readAsNumbersFix(const QString &column)
{
    return {tr("Read as numbers"),
            ReadOptions{.columns = {{column, {.type = Type::Real}}}}.toJson()};
}

QString excerptsOf(std::span<const std::string> texts)
{
    constexpr std::size_t mostListed = 6;
    QStringList listed;
    for (const std::string &text : texts.first(std::min(texts.size(), mostListed)))
        listed << quotedExcerpt(text);
    if (texts.size() > mostListed)
        listed << QStringLiteral("…");
    return listed.join(u", ");
}

QList<Fix> oddCellFixes(const QString &column, std::span<const std::string> texts)
{
    QStringList marks;
    for (const std::string &text : texts)
        marks << toQString(text);
    return {
        {tr("Treat as missing"), ReadOptions{.columns = {{column, {.missing = marks}}}}.toJson()},
        {tr("Keep as text"), ReadOptions{.columns = {{column, {.type = Type::Text}}}}.toJson()}};
}

QList<Fix> ambiguityFixes(Type type, const ReadOptions &options)
{
    if (isNumeric(type) && !options.decimalMark)
        return {decimalFix(tr("Commas separate thousands"), '.'),
                decimalFix(tr("Commas are decimal"), ',')};
    if (isTime(type) && !options.dateOrder)
        return {orderFix(tr("Day first"), DateOrder::DayFirst),
                orderFix(tr("Month first"), DateOrder::MonthFirst)};
    return {};
}

std::vector<TypeChoice> chooseTypes(const QStringList &names,
                                    std::span<const TypeEvidence> evidence,
                                    const ReadOptions &options, bool pointsMayGroup)
{
    const TypeChooser chooser(evidence, options, pointsMayGroup);
    std::vector<TypeChoice> choices;
    for (std::size_t column = 0; column < evidence.size(); ++column)
        choices.push_back(chooser.choose(names[qsizetype(column)], evidence[column]));
    return choices;
}

} // namespace riffle

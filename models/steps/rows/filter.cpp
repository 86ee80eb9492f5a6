#include "core/wording.h"
#include "steps/derive/cells.h"
#include "steps/derive/kernels.h"
#include "steps/derive/row_selection.h"
#include "steps/kinds.h"

#include <QJsonArray>
#include <QMap>

namespace riffle {

namespace {

/// Where a cell stands against a value, as a bit.
enum Standing : std::uint8_t { Below = 1, Equal = 2, Above = 4 };

template<typename Cell, typename Value>
void keepStandings(const Buffer<Cell> &cells, Value value, unsigned wanted,
                   Buffer<std::uint8_t> &marks)
{
    for (std::size_t row = 0; row < marks.size(); ++row) {
        const auto cell = Value(cells[row]);
        marks[row] &= (wanted & (cell < value ? Below : cell == value ? Equal : Above)) != 0;
    }
}

/// Clears the marks of the cells that do not stand against one value as wanted.
class Comparison
{
public:
    Comparison(Field field, const QString &text, unsigned wanted)
        : m_wanted(wanted)
    {
        // Whole numbers can be compared with fractions.
        Column tried;
        tried.reset(field.type, 1);
        if (!storeCell(text.toStdString(), tried, 0) && field.type == Type::Integer)
            field.type = Type::Real;
        m_value = std::make_shared<const Column>(cellFor(field, text));
        if (m_value->missing[0]) {
            throw Error::wrongCall(
                tr("The filter has no value to compare “%1” with.").arg(field.name),
                tr("Give one, or test for missing values."));
        }
    }

    void operator()(const Column &cells, Buffer<std::uint8_t> &marks) const
    {
        if (isTextual(cells.type))
            keepStandings(cells.texts, m_value->texts[0], m_wanted, marks);
        else if (cells.type == Type::Real)
            keepStandings(cells.reals, m_value->reals[0], m_wanted, marks);
        else if (m_value->type == Type::Real)
            keepStandings(cells.integers, m_value->reals[0], m_wanted, marks);
        else
            keepStandings(cells.integers, m_value->integers[0], m_wanted, marks);
    }

private:
    std::shared_ptr<const Column> m_value;
    unsigned m_wanted;
};

std::vector<Comparison> comparisonsFor(const Field &field, const Settings &settings)
{
    const QMap<QString, unsigned> standings{{"is", Equal},
                                            {"is-not", Below | Above},
                                            {"below", Below},
                                            {"at-most", Below | Equal},
                                            {"above", Above},
                                            {"at-least", Above | Equal},
                                            {"between", Above | Equal}};
    std::vector<Comparison> comparisons;
    if (standings.contains(settings.text("test")))
        comparisons.emplace_back(field, settings.text("value"), standings[settings.text("test")]);
    if (settings.is("test", "between"))
        comparisons.emplace_back(field, settings.text("upTo"), Below);
    return comparisons;
}

/// The rows that are marked by what `plan` makes of the schema. Where a step may run on guesses,
/// the pass that counts the rows also puts those to the test, which spares one.
std::shared_ptr<Source> filtered(const std::shared_ptr<Source> &input, StepContext &context,
                                 const std::function<MarkRows(const Schema &)> &plan)
{
    context.job.beginStage(tr("Filtering"));
    if (const auto guessed = input->schema(); context.guess) {
        try {
            const auto unlessRevised =
                [guessed, keep = plan(*guessed)](const Batch &batch, Buffer<std::uint8_t> &marks) {
                    if (&batch.schema() != guessed.get() && batch.schema() != *guessed)
                        throw GuessRevised();
                    keep(batch, marks);
                };
            return selectRowsOnGuess(input, unlessRevised, context.job);
        } catch (const Error &) {
            // It may be due to the guess, and else is met again.
        }
    }
    input->settle(context.job);
    return selectRows(input, plan(*input->schema()), context.job);
}

MarkRows testOf(const Settings &settings, const Schema &schema)
{
    const std::size_t column = settings.column("column", schema);
    const auto comparisons = comparisonsFor(schema[column], settings);
    const bool wantsMissing = settings.is("test", "missing");
    const bool searches = settings.is("test", "contains");
    const std::string sought = settings.text("value").toStdString();
    const bool inverted = settings.is("action", "drop");

    return [=](const Batch &batch, Buffer<std::uint8_t> &marks) {
        Column scratch;
        const Column &cells =
            searches ? batch.texts(column, scratch) : batch.values(column, scratch);
        for (std::size_t row = 0; row < marks.size(); ++row) {
            marks[row] = cells.missing[row] == wantsMissing
                         && (!searches || containsText(cells.texts[row], sought));
        }
        for (const Comparison &compare : comparisons)
            compare(cells, marks);
        for (std::uint8_t &mark : marks)
            mark ^= std::uint8_t(inverted);
    };
}

std::shared_ptr<Source> applyFilter(std::shared_ptr<Source> input, const Settings &settings,
                                    StepContext &context)
{
    return filtered(input, context, std::bind_front(testOf, settings));
}

QString describeFilter(const Settings &settings)
{
    QString test = settings.choiceLabel("test");
    if (settings.is("test", "between"))
        test = tr("is from %1 up to %2").arg(settings.text("value"), settings.text("upTo"));
    else if (!settings.is("test", "missing") && !settings.is("test", "present"))
        test += QChar(u' ') + settings.text("value");
    return tr("%1 where %2 %3").arg(settings.choiceLabel("action"), settings.text("column"), test);
}

MarkRows completeRows(const Settings &settings, const Schema &schema)
{
    const std::vector<std::size_t> columns =
        chosenOrAll(settings.columns("columns", schema), schema);
    return [=](const Batch &batch, Buffer<std::uint8_t> &marks) {
        std::ranges::fill(marks, 1);
        Column scratch;
        for (const std::size_t column : columns) {
            const Column &cells = batch.values(column, scratch);
            for (std::size_t row = 0; row < marks.size(); ++row)
                marks[row] &= cells.missing[row] ^ 1;
        }
    };
}

std::shared_ptr<Source> applyDropMissing(std::shared_ptr<Source> input, const Settings &settings,
                                         StepContext &context)
{
    return filtered(input, context, std::bind_front(completeRows, settings));
}

} // namespace

StepKind filterStep()
{
    using enum Setting::Kind;
    const QStringList withValue{"is",    "is-not",   "below",   "at-most",
                                "above", "at-least", "between", "contains"};
    return {.name = "filter",
            .title = tr("Filter rows"),
            .group = "Rows",
            .help = tr("A missing value meets no test but “is missing”."),
            .settings =
                {{"action",
                  tr("Action"),
                  Choice,
                  "keep",
                  {{"keep", tr("Keep rows")}, {"drop", tr("Drop rows")}}},
                 {"column", tr("Where"), Column, {}, {}, plainTypes},
                 {"test",
                  tr("Test"),
                  Choice,
                  "is",
                  {{"is", tr("is")},
                   {"is-not", tr("is not")},
                   {"below", tr("is below")},
                   {"at-most", tr("is at most")},
                   {"above", tr("is above")},
                   {"at-least", tr("is at least")},
                   {"between", tr("is between")},
                   {"contains", tr("contains")},
                   {"missing", tr("is missing")},
                   {"present", tr("is not missing")}}},
                 {"value", tr("Value"), Text, {}, {}, {}, "test", withValue},
                 {"upTo", tr("Up to, but not including"), Text, {}, {}, {}, "test", {"between"}}},
            .apply = applyFilter,
            .describe = describeFilter};
}

StepKind dropMissingStep()
{
    return {.name = "drop-missing",
            .title = tr("Drop rows with missing values"),
            .group = "Rows",
            .help = tr("Drops the rows that lack a value in any of the columns; in any at all, if "
                       "none is chosen."),
            .settings = {{"columns", tr("Columns"), Setting::Kind::Columns, QJsonArray()}},
            .apply = applyDropMissing,
            .describe = [](const Settings &settings) {
                return settings.texts("columns").isEmpty()
                           ? tr("Drop rows with any missing value")
                           : tr("Drop rows with no %1").arg(settings.listed("columns"));
            }};
}

} // namespace riffle

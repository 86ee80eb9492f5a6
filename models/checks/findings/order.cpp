#include "checks/findings/contingency.h"
#include "checks/findings/findings.h"
#include "core/wording.h"
#include "statistics/figure_text.h"

#include <cmath>

namespace riffle {

namespace {

/// How one column's values lie along the table.
struct Course
{
    enum class Kind : std::uint8_t { Mixed, Runs, Drifting, Sorted };

    std::size_t column = 0;
    Kind kind = Kind::Mixed;
    double strength = 0;
};

/// A column's mix of values in each stretch of the sample.
struct Stretches
{
    Stretches(const Subject &subject, const TableSample &sample, std::size_t column,
              std::size_t count, std::size_t fewestInGroup)
        : groups(*sample.placed(column), subject.holdsClasses(column), fewestInGroup)
        , counts(count, groups.size())
    {
        std::size_t before = groups.size();
        for (std::size_t row = 0; row < sample.rows(); ++row) {
            const std::size_t group = groups.groupOf(sample.placed(column)->places[row]);
            counts.add(row * count / sample.rows(), group);
            changes += std::exchange(before, group) != group;
        }
    }

    ValueGroups groups;
    Contingency counts;
    double changes = -1; ///< How often a row is in another group than the one before.
};

/// Whether equal values all lie together, or the values only rise or only fall.
bool isSorted(const TableSample::Placed &column, bool classes)
{
    std::vector<double> runs;
    for (const double place : column.places) {
        if (!std::isnan(place) && (runs.empty() || runs.back() != place))
            runs.push_back(place);
    }
    if (runs.size() < 2)
        return false;
    if (classes) {
        std::ranges::sort(runs);
        return std::ranges::adjacent_find(runs) == runs.end();
    }
    return std::ranges::is_sorted(runs) || std::ranges::is_sorted(runs, std::greater());
}

Course courseOf(const Subject &subject, const TableSample &sample, std::size_t column)
{
    const std::size_t count = std::clamp<std::size_t>(sample.rows() / 40, 2, 20);
    const Stretches stretches(subject, sample, column, count, 4 * count);
    const std::size_t tests = column == subject.label ? 1 : subject.features.size();
    // Runs that are short beside the stretches show only as too few changes of value.
    const double expected = double(sample.rows() - 1) * (1 - stretches.counts.chanceOfAgreeing());
    const bool inRuns = stretches.changes < 0.7 * expected
                        && expected - stretches.changes > 5 * std::sqrt(expected);

    Course course{.column = column, .strength = stretches.counts.strength()};
    const bool drifts = stretches.counts.differs(tests);
    if (drifts || inRuns) {
        course.kind = isSorted(*sample.placed(column), subject.holdsClasses(column))
                          ? Course::Kind::Sorted
                      : drifts ? Course::Kind::Drifting
                               : Course::Kind::Runs;
    }
    return course;
}

Chart mixChart(const Subject &subject, const TableSample &sample, std::size_t column)
{
    const std::size_t count = std::clamp<std::size_t>(sample.rows() / 10, 2, 40);
    const Stretches stretches(subject, sample, column, count, 1);
    return {.title = tr("The mix of %1 along the table").arg(subject.nameOf(column)),
            .x = {.title = tr("Row"), .type = Type::Integer},
            .y = {.percent = true},
            .series = stretches.counts.stackedBars(stretches.groups, 0,
                                                   double(subject.summary->rows) / double(count)),
            .legend = true};
}

QString describeCourse(const Subject &subject, const Course &course)
{
    const QString pattern = course.kind == Course::Kind::Sorted ? tr("Rows are sorted by %1")
                            : course.kind == Course::Kind::Drifting
                                ? tr("%1 drifts along the table")
                                : tr("%1 comes in runs of like values");
    return pattern.arg(subject.nameOf(course.column));
}

} // namespace

QList<Finding> orderFindings(const Subject &subject, const Evidence &evidence)
{
    const TableSample &sample = *evidence.train.sample;
    std::vector<Course> courses;
    for (const std::size_t column : subject.usedColumns()) {
        // Nothing is learnt from an identifier, so its order does no harm.
        if (sample.rows() < 2 || !sample.placed(column) || subject.isId(column))
            continue;
        if (const Course course = courseOf(subject, sample, column);
            course.kind != Course::Kind::Mixed)
            courses.push_back(course);
    }
    if (courses.empty())
        return {};
    std::ranges::stable_sort(courses, std::greater(), [&](const Course &course) {
        return std::tuple(course.kind == Course::Kind::Sorted, course.column == subject.label,
                          isTime(subject.column(course.column).type), course.strength);
    });

    const Course &first = courses.front();
    const auto ofLabel = std::ranges::find(
        courses, subject.label, [](const Course &course) { return std::optional(course.column); });
    Finding finding{.kind = Finding::Kind::Ordered,
                    .message = describeCourse(subject, first),
                    .remedies = {{tr("Shuffle"), {"shuffle"}}},
                    .chart = mixChart(subject, sample,
                                      ofLabel == courses.end() ? first.column : ofLabel->column)};
    if (ofLabel != courses.end() && ofLabel != courses.begin())
        finding.message += tr(", and %1").arg(describeCourse(subject, *ofLabel));
    finding.message += tr(", which biases a streaming learner.");
    for (const Course &course : courses) {
        const ColumnSummary &column = subject.column(course.column);
        finding.columns << column.name;
        if (finding.remedies.size() == 1 && isTime(column.type))
            finding.remedies.append(
                {tr("Split by time"), {"split", {{"method", "time"}, {"column", column.name}}}});
    }
    return {finding};
}

} // namespace riffle

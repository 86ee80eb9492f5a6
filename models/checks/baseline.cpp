#include "checks/baseline.h"

#include "checks/online_model.h"
#include "core/wording.h"
#include "statistics/figure_text.h"
#include "statistics/value_key.h"

#include <QLocale>

#include <cmath>

namespace riffle {

namespace {

constexpr std::size_t curvePoints = 100;

/// One pass of predicting and learning, beside the two predictors that learn nothing.
class PrequentialRun
{
public:
    PrequentialRun(const Examples &examples, std::vector<std::size_t> order, double labelUnit)
        : m_examples(examples)
        , m_order(std::move(order))
        , m_labelUnit(labelUnit)
        , m_model(examples)
        , m_classCounts(examples.classes())
    {
    }

    Baseline::Scores advanceTo(std::size_t rows)
    {
        for (; m_sums.rows < rows; ++m_sums.rows) {
            const Examples::Example example = m_examples[m_order[m_sums.rows]];
            m_sums.model += pointsFor(m_model.predict(example), example.target);
            m_sums.constant += pointsFor(m_constant, example.target);
            m_sums.previous += pointsFor(std::exchange(m_previous, example.target), example.target);
            m_model.learn(example);
            if (m_classCounts.empty())
                m_constant += (example.target - m_constant) / double(m_sums.rows + 1);
            else if (++m_classCounts[std::size_t(example.target)]
                     > m_classCounts[std::size_t(m_constant)])
                m_constant = example.target;
        }
        return scoresOf(m_sums);
    }

    Baseline::Scores scoresOn(const std::vector<std::size_t> &rows)
    {
        Baseline::Scores sums{.rows = rows.size()};
        for (const std::size_t row : rows) {
            sums.model += pointsFor(m_model.predict(m_examples[row]), m_examples[row].target);
            sums.constant += pointsFor(m_constant, m_examples[row].target);
        }
        return scoresOf(sums);
    }

private:
    double pointsFor(double guess, double target) const
    {
        return m_classCounts.empty() ? (guess - target) * (guess - target) : guess == target;
    }

    Baseline::Scores scoresOf(const Baseline::Scores &sums) const
    {
        const auto score = [&](double sum) {
            const double mean = sum / double(sums.rows);
            return m_classCounts.empty() ? std::sqrt(mean) * m_labelUnit : mean;
        };
        return {sums.rows, score(sums.model), score(sums.constant), score(sums.previous)};
    }

    const Examples &m_examples;
    std::vector<std::size_t> m_order;
    double m_labelUnit;
    OnlineModel m_model;
    std::vector<std::uint64_t> m_classCounts;
    double m_constant = 0;
    double m_previous = 0;
    Baseline::Scores m_sums;
};

bool isPredictable(const Subject &subject)
{
    if (!subject.label || subject.column(*subject.label).distinct->value < 2)
        return false;
    const ColumnSummary &label = subject.column(*subject.label);
    return subject.holdsClasses(*subject.label)
           || (isNumeric(label.type) && std::isnormal(label.totals.moments.deviation()));
}

QJsonObject runAsJson(const Baseline::Run &run)
{
    const Baseline::Scores &last = run.curve.back();
    return {{"held_out", run.heldOut},
            {"model", last.model},
            {"constant", last.constant},
            {"previous", last.previous}};
}

} // namespace

std::optional<Baseline> learnBaseline(const Subject &subject, const TableSample &sample,
                                      const std::function<void(const Baseline &)> &onGrowth)
{
    if (!isPredictable(subject))
        return std::nullopt;
    const Examples examples(subject, sample);
    std::vector<std::size_t> learnt;
    std::vector<std::size_t> heldOut;
    for (std::size_t row = 0; row < examples.size(); ++row)
        (row % 5 == scrambled(row / 5) % 5 ? heldOut : learnt).push_back(row);
    if (heldOut.size() < 5 || examples.width() == 1)
        return std::nullopt;

    const double unit = subject.column(*subject.label).totals.moments.deviation();
    PrequentialRun inFileOrder(examples, learnt, unit);
    std::ranges::sort(learnt, {}, [](std::size_t row) { return scrambled(scrambled(row)); });
    PrequentialRun shuffled(examples, learnt, unit);

    Baseline baseline{.classifies = examples.classes() > 0,
                      .learntRows = learnt.size(),
                      .heldOutRows = heldOut.size()};
    const std::size_t points = std::min(curvePoints, learnt.size() / 4);
    for (std::size_t point = 1; point <= points; ++point) {
        const std::size_t rows = learnt.size() * point / points;
        baseline.inFileOrder.curve.push_back(inFileOrder.advanceTo(rows));
        baseline.shuffled.curve.push_back(shuffled.advanceTo(rows));
        if (point % 5 == 0)
            onGrowth(baseline);
    }
    const Baseline::Scores last = shuffled.scoresOn(heldOut);
    baseline.shuffled.heldOut = last.model;
    baseline.heldOutConstant = last.constant;
    baseline.inFileOrder.heldOut = inFileOrder.scoresOn(heldOut).model;
    return baseline;
}

QString Baseline::scoreText(double score) const
{
    return classifies ? shareText(score) : QLocale().toString(score, 'g', score < 1e4 ? 4 : 7);
}

QString Baseline::verdict() const
{
    if (std::isnan(shuffled.heldOut))
        return tr("Learning…");
    const QString pattern =
        classifies
            ? tr("On %1 held-out rows, a linear model is right for %2 after learning in file order "
                 "and for %3 after learning shuffled; the majority class is right for %4.")
            : tr("On %1 held-out rows, a linear model's root mean squared error is %2 after "
                 "learning in file order and %3 after learning shuffled; that of the mean is %4.");
    return pattern.arg(grouped(heldOutRows), scoreText(inFileOrder.heldOut),
                       scoreText(shuffled.heldOut), scoreText(heldOutConstant));
}

Chart Baseline::chart(bool ofShuffled) const
{
    const Run &run = ofShuffled ? shuffled : inFileOrder;
    Chart chart{.title = ofShuffled ? tr("Shuffled") : tr("In file order"),
                .x = {.title = tr("Rows predicted, then learnt"),
                      .type = Type::Integer,
                      .covers = {0, double(learntRows)}},
                .y = {.title = classifies ? tr("Accuracy so far") : tr("Error so far"),
                      .percent = classifies},
                .series = {{.name = tr("Linear model")},
                           {.name = classifies ? tr("Majority") : tr("Mean"), .colour = 1},
                           {.name = tr("Previous label"), .colour = 2}},
                .legend = true};
    if (!std::isnan(run.heldOut))
        chart.title = tr("%1: %2 on held-out rows").arg(chart.title, scoreText(run.heldOut));
    for (const Scores &scores : run.curve) {
        chart.series[0].marks.push_back({double(scores.rows), scores.model});
        chart.series[1].marks.push_back({double(scores.rows), scores.constant});
        chart.series[2].marks.push_back({double(scores.rows), scores.previous});
    }
    for (const Scores &scores : (ofShuffled ? inFileOrder : shuffled).curve)
        chart.y.covers.insert(chart.y.covers.end(),
                              {scores.model, scores.constant, scores.previous});
    return chart;
}

QJsonObject Baseline::toJson() const
{
    return {{"score", classifies ? "accuracy" : "rmse"}, {"learnt_rows", qint64(learntRows)},
            {"held_out_rows", qint64(heldOutRows)},      {"held_out_constant", heldOutConstant},
            {"file_order", runAsJson(inFileOrder)},      {"shuffled", runAsJson(shuffled)}};
}

} // namespace riffle

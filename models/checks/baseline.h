#pragma once

#include "checks/scan/table_sample.h"
#include "checks/subject.h"

namespace riffle {

/// How well a small linear model does that predicts each row and then learns from it.
struct Baseline
{
    /// Accuracy for classes, and otherwise the root of the mean squared error.
    struct Scores
    {
        std::uint64_t rows = 0; ///< Seen so far.
        double model = 0;
        double constant = 0; ///< Of always predicting the majority, or the mean, so far.
        double previous = 0; ///< Of predicting the label of the row before.
    };

    struct Run
    {
        std::vector<Scores> curve{};
        double heldOut = undefined; ///< The model's score at the end, on rows it never learnt from.
    };

    bool classifies = true;
    std::uint64_t learntRows = 0;
    std::uint64_t heldOutRows = 0;
    double heldOutConstant = undefined;
    Run inFileOrder{};
    Run shuffled{};

    QString scoreText(double score) const;
    /// The held-out scores, in a sentence.
    QString verdict() const;
    /// Both charts have the same ranges.
    Chart chart(bool ofShuffled) const;
    QJsonObject toJson() const;
};

/// Holds out a fifth of the sample, and learns from the rest in both orders side by side. Nothing
/// if there is no label to predict or too little to learn from. `onGrowth` sees the curves grow.
std::optional<Baseline> learnBaseline(const Subject &subject, const TableSample &sample,
                                      const std::function<void(const Baseline &)> &onGrowth);

} // namespace riffle

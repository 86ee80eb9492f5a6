#pragma once

#include "statistics/charts/chart.h"
#include "steps/step.h"

namespace riffle {

/// Something in a table that would spoil training.
struct Finding
{
    /// The worst first.
    enum class Kind : std::uint8_t {
        LabelLeak,
        SplitOverlap,
        UnseenValues,
        Ordered,
        StandIn,
        TextInNumbers,
        Shift,
        Duplicates,
        ConflictingLabels,
        RareClass,
        IdLike,
        MostlyMissing,
        Constant,
    };

    /// A button that adds a step.
    struct Remedy
    {
        QString label;
        Step step;
    };

    Kind kind{};
    QStringList columns{};
    QString message{};                    ///< One plain sentence.
    std::optional<std::uint64_t> count{}; ///< Of the rows or cells concerned, where that is exact.
    QList<Remedy> remedies{};

    // The evidence: a chart, or a table whose first line is its headings.
    Chart chart{};
    QList<QStringList> table{};
    /// For each further line of the table, the training row that it shows, if it shows one.
    QList<std::optional<std::uint64_t>> tableRows{};

    /// "label-leak"
    QString kindName() const;
    /// "The label leaks"
    QString title() const;
    /// "Remedies: Shuffle; Split by time." Empty when there is none.
    QString remediesInWords() const;
    /// Without the evidence.
    QJsonObject toJson() const;
    /// Whether it is about order or a leak, and so is shown before an export.
    bool isGrave() const { return kind <= Kind::Ordered; }
};

Finding::Remedy dropRemedy(const QStringList &columns);

} // namespace riffle

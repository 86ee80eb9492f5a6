#pragma once

#include "checks/subject.h"

namespace riffle {

/// Sums over the rows where two columns both have a value, each measured from a fixed centre.
struct CoMoments
{
    double count = 0;
    double x = 0;
    double y = 0;
    double xx = 0;
    double yy = 0;
    double xy = 0;

    void merge(const CoMoments &other);
    /// Pearson's; NaN where either is constant.
    double correlation() const;
};

/// How the numeric columns of a table go together.
struct Correlations
{
    static constexpr std::size_t mostColumns = 64;

    std::vector<std::size_t> columns{}; ///< In the table.
    QStringList names{};
    std::vector<CoMoments> pairs{}; ///< (1, 0), (2, 0), (2, 1) and so on.

    /// For the subject's label and its first features that are numbers which vary.
    static Correlations emptyFor(const Subject &subject);

    std::size_t size() const { return columns.size(); }
    double at(std::size_t a, std::size_t b) const;
    QJsonObject toJson() const;
};

/// One worker's part in finding correlations.
class CorrelationCollector
{
public:
    CorrelationCollector(const Subject &subject, Correlations &totals);

    /// To be given every column of a batch.
    void take(std::size_t column, const Column &values);
    Commit commit();

private:
    /// A batch's values in standard deviations from the mean, with zeros where they are missing.
    struct Standardised
    {
        Buffer<float> values;
        Buffer<float> squares;
        Buffer<float> present; ///< 1 or 0.
        bool complete = true;
        double sum = 0;
        double sumOfSquares = 0;
    };

    const Subject &m_subject;
    Correlations &m_totals;
    std::vector<Standardised> m_columns;
    Buffer<float> m_ones;
    std::size_t m_rows = 0;
};

} // namespace riffle

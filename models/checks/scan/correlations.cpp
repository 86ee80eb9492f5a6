#include "checks/scan/correlations.h"

#include "checks/scan/dot_simd.h"

#include <QJsonArray>

#include <cmath>

namespace riffle {

void CoMoments::merge(const CoMoments &other)
{
    *this = {count + other.count, x + other.x,   y + other.y,
             xx + other.xx,       yy + other.yy, xy + other.xy};
}

double CoMoments::correlation() const
{
    // The sums are of floats, so a spread far below the mean square is only their rounding.
    const double spreadX = xx - x * x / count;
    const double spreadY = yy - y * y / count;
    if (!(spreadX > 1e-5 * xx && spreadY > 1e-5 * yy))
        return undefined;
    return std::clamp((xy - x * y / count) / std::sqrt(spreadX * spreadY), -1.0, 1.0);
}

Correlations Correlations::emptyFor(const Subject &subject)
{
    Correlations empty;
    for (const std::size_t i : subject.usedColumns()) {
        const ColumnSummary &column = subject.column(i);
        if (column.type != Type::Tensor && column.hasNumbers() && empty.size() < mostColumns
            && std::isnormal(column.totals.moments.deviation()))
            empty.columns.push_back(i);
    }
    std::ranges::sort(empty.columns);
    empty.names = subject.namesOf(empty.columns);
    empty.pairs.resize(empty.size() * (empty.size() - 1) / 2);
    return empty;
}

double Correlations::at(std::size_t a, std::size_t b) const
{
    const auto [low, high] = std::minmax(a, b);
    return a == b ? 1 : pairs[high * (high - 1) / 2 + low].correlation();
}

QJsonObject Correlations::toJson() const
{
    QJsonArray matrix;
    for (std::size_t a = 0; a < size(); ++a) {
        QJsonArray row;
        for (std::size_t b = 0; b < size(); ++b)
            row.append(std::isnan(at(a, b)) ? QJsonValue() : std::round(at(a, b) * 1e4) / 1e4);
        matrix.append(row);
    }
    return {{"columns", QJsonArray::fromStringList(names)}, {"matrix", matrix}};
}

CorrelationCollector::CorrelationCollector(const Subject &subject, Correlations &totals)
    : m_subject(subject)
    , m_totals(totals)
    , m_columns(totals.size())
{
}

void CorrelationCollector::take(std::size_t column, const Column &values)
{
    const auto found = std::ranges::lower_bound(m_totals.columns, column);
    if (found == m_totals.columns.end() || *found != column)
        return;
    m_rows = values.size();
    const std::size_t padded = (m_rows + dotStride - 1) / dotStride * dotStride;
    if (m_ones.size() < padded)
        m_ones.assign(padded, 1);

    Standardised &out = m_columns[std::size_t(found - m_totals.columns.begin())];
    const Moments &moments = m_subject.column(column).totals.moments;
    out.values.assign(padded, 0);
    const auto standardise = [&, mean = moments.mean(),
                              scale = 1 / moments.deviation()](const auto *numbers) {
        float *const to = out.values.data();
        for (std::size_t row = 0; row < m_rows; ++row)
            to[row] = float((double(numbers[row]) - mean) * scale);
    };
    if (values.type == Type::Real)
        standardise(values.reals.data());
    else
        standardise(values.integers.data());

    out.squares.clear();
    out.complete = values.missingCount() == 0;
    if (!out.complete) {
        out.present.assign(padded, 0);
        for (std::size_t row = 0; row < m_rows; ++row) {
            out.present[row] = float(!values.missing[row]);
            out.values[row] = values.missing[row] ? 0 : out.values[row];
        }
    }
    out.sum = dotProduct(out.values.data(), m_ones.data(), padded);
    out.sumOfSquares = dotProduct(out.values.data(), out.values.data(), padded);
}

Commit CorrelationCollector::commit()
{
    const auto dot = [this](const Buffer<float> &a, const Buffer<float> &b) {
        return dotProduct(a.data(), b.data(), m_columns.front().values.size());
    };
    const auto sumsWherePresent = [&](Standardised &of, const Standardised &other) {
        if (other.complete)
            return std::pair(of.sum, of.sumOfSquares);
        if (of.squares.empty()) {
            for (const float value : of.values)
                of.squares.append(value * value);
        }
        return std::pair(dot(of.values, other.present), dot(of.squares, other.present));
    };

    std::vector<CoMoments> pairs;
    pairs.reserve(m_totals.pairs.size());
    for (Standardised &a : m_columns) {
        for (Standardised &b : std::span(m_columns.data(), &a)) {
            const auto [x, xx] = sumsWherePresent(a, b);
            const auto [y, yy] = sumsWherePresent(b, a);
            const double count = a.complete && b.complete ? double(m_rows)
                                                          : dot(a.complete ? m_ones : a.present,
                                                                b.complete ? m_ones : b.present);
            pairs.push_back({count, x, y, xx, yy, dot(a.values, b.values)});
        }
    }
    return [&totals = m_totals, pairs = std::move(pairs)] {
        for (std::size_t i = 0; i < pairs.size(); ++i)
            totals.pairs[i].merge(pairs[i]);
    };
}

} // namespace riffle

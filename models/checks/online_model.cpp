#include "checks/online_model.h"

#include "checks/findings/findings.h"
#include "statistics/value_key.h"

#include <cmath>

namespace riffle {

namespace {

constexpr std::size_t mostInputsHeld = 1'500'000;
constexpr std::size_t mostProducts = 20'000'000;
constexpr std::size_t mostWeights = 1'000'000;

/// Outliers are clipped, since one of them would undo all that was learnt.
float standardised(double value, const Moments &moments)
{
    const double deviations = (value - moments.mean()) / moments.deviation();
    return std::isnan(deviations) ? 0 : float(std::clamp(deviations, -6.0, 6.0));
}

/// Of a tensor, whose zeros make no inputs.
double shareOfZeros(const ColumnSummary &column)
{
    if (column.type != Type::Tensor || column.top.empty()
        || QByteArray::fromStdString(column.top[0].text).toDouble() != 0)
        return 0;
    return double(column.top[0].count) / double(column.totals.count);
}

} // namespace

Examples::Examples(const Subject &subject, const TableSample &sample)
{
    const TableSample::Placed &label = *sample.placed(*subject.label);
    if (subject.holdsClasses(*subject.label)) {
        for (const std::uint32_t row : label.ascending) {
            if (m_classes.empty() || m_classes.back() != label.places[row])
                m_classes.push_back(label.places[row]);
        }
    }
    std::size_t inputs = sample.rows();
    for (const std::size_t feature : subject.features) {
        const Field &field = sample.schema()[feature];
        if (!sample.placed(feature) || subject.isId(feature))
            continue;
        m_features.emplace_back(feature, m_width);
        const std::size_t dense = field.type == Type::Tensor ? field.elementsPerCell() : 1;
        m_width += std::uint32_t(std::min(
            mostWeights, isTextual(field.type)
                             ? std::size_t(sample.placed(feature)->axis.axis().names.size())
                             : dense));
        inputs += field.sparse ? sample.cells(feature).indices.size()
                               : std::size_t(double(dense * sample.rows())
                                             * (1 - shareOfZeros(subject.column(feature))));
    }
    // Inputs past the limit share weights, as in feature hashing.
    const std::size_t outputs = std::max<std::size_t>(1, classes());
    m_width = std::min(m_width, std::uint32_t(mostWeights / outputs));

    const double share = double(std::min(mostInputsHeld, mostProducts / outputs)) / double(inputs);
    for (std::size_t row = 0; row < sample.rows(); ++row) {
        if (std::isfinite(label.places[row]) && double(scrambled(~row) % 1000) < 1000 * share)
            addRow(subject, sample, row);
    }
}

void Examples::addTensor(const Subject &subject, const Column &cells, std::size_t column,
                         std::size_t row, std::uint32_t first)
{
    const Totals &totals = subject.column(column).totals;
    const double scale = 1 / std::max(-totals.min, totals.max);
    const auto add = [&](std::size_t index, double value) {
        if (std::isnormal(value * scale))
            m_inputs.push_back({std::uint32_t((first + index) % m_width), float(value * scale)});
    };
    if (cells.isSparse()) {
        for (std::size_t i = cells.starts[row]; i < cells.starts[row + 1]; ++i)
            add(cells.indices[i], cells.reals[i]);
        return;
    }
    const Field &field = (*subject.schema)[column];
    withElement(field.element, [&]<typename Number>(Number) {
        const std::size_t size = field.elementsPerCell();
        const auto *numbers = reinterpret_cast<const Number *>(cells.elements.data()) + row * size;
        for (std::size_t i = 0; i < size; ++i)
            add(i, double(numbers[i]));
    });
}

void Examples::addRow(const Subject &subject, const TableSample &sample, std::size_t row)
{
    m_inputs.push_back({0, 1});
    for (const auto &[column, first] : m_features) {
        const double place = sample.placed(column)->places[row];
        const Column &cells = sample.cells(column);
        if (std::isnan(place))
            continue;
        if (cells.type == Type::Tensor)
            addTensor(subject, cells, column, row, first);
        else if (isTextual(cells.type))
            m_inputs.push_back({(first + std::uint32_t(place)) % m_width, 1});
        else
            m_inputs.push_back(
                {first % m_width, standardised(place, subject.column(column).totals.moments)});
    }
    double length = 0;
    for (const Input &input : std::span(m_inputs).subspan(m_starts.back()))
        length += input.value * input.value;
    m_lengths.push_back(length);
    m_sumOfLengths += length;
    m_starts.push_back(m_inputs.size());

    const double label = sample.placed(*subject.label)->places[row];
    const Moments &moments = subject.column(*subject.label).totals.moments;
    m_targets.push_back(classes() > 0
                            ? double(std::ranges::lower_bound(m_classes, label) - m_classes.begin())
                            : (label - moments.mean()) / moments.deviation());
}

Examples::Example Examples::operator[](std::size_t row) const
{
    return {std::span(m_inputs).subspan(m_starts[row], m_starts[row + 1] - m_starts[row]),
            m_targets[row], m_lengths[row]};
}

OnlineModel::OnlineModel(const Examples &examples)
    : m_classifies(examples.classes() > 0)
    , m_typicalLength(examples.meanSquaredLength())
    , m_outputs(std::max<std::size_t>(1, examples.classes()))
    , m_weights(examples.width() * m_outputs.size())
{
}

double OnlineModel::predict(const Examples::Example &example)
{
    std::ranges::fill(m_outputs, 0);
    for (const auto [index, value] : example.inputs) {
        const float *const weights = &m_weights[index * m_outputs.size()];
        for (std::size_t i = 0; i < m_outputs.size(); ++i)
            m_outputs[i] += weights[i] * value;
    }
    return m_classifies ? double(std::ranges::max_element(m_outputs) - m_outputs.begin())
                        : m_outputs[0];
}

void OnlineModel::learn(const Examples::Example &example)
{
    // The outputs become the gradient of the loss.
    if (m_classifies) {
        const float highest = std::ranges::max(m_outputs);
        float sum = 0;
        for (float &output : m_outputs)
            sum += output = std::exp(output - highest);
        for (float &output : m_outputs)
            output /= sum;
        m_outputs[std::size_t(example.target)] -= 1;
    } else {
        m_outputs[0] = (m_outputs[0] - float(example.target)) / 4;
    }
    // Long steps at first, and then short ones that never stop adapting.
    const double eagerness =
        0.04 + 1.5 / std::sqrt(1 + m_steps++ / (10 * double(m_outputs.size())));
    const auto rate = float(eagerness / std::max(m_typicalLength, example.squaredLength));
    for (const auto [index, value] : example.inputs) {
        float *const weights = &m_weights[index * m_outputs.size()];
        for (std::size_t i = 0; i < m_outputs.size(); ++i)
            weights[i] -= rate * value * m_outputs[i];
    }
}

} // namespace riffle

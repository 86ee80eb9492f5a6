#pragma once

#include "checks/scan/table_sample.h"
#include "checks/subject.h"

namespace riffle {

/// A sample's rows as a linear model takes them: numbers standardised, categories one-hot, tensors
/// scaled as a whole, and free text, identifiers and zeros left out.
class Examples
{
public:
    struct Input
    {
        std::uint32_t index;
        float value;
    };
    struct Example
    {
        std::span<const Input> inputs;
        double target; ///< The number of its class, or its label in standard deviations.
        double squaredLength;
    };

    /// Takes fewer rows where they are wide or the classes many, so that learning stays quick.
    Examples(const Subject &subject, const TableSample &sample);

    std::size_t size() const { return m_targets.size(); }
    Example operator[](std::size_t row) const;
    std::size_t width() const { return m_width; }
    /// 0 for a label that is a quantity.
    std::size_t classes() const { return m_classes.size(); }
    double meanSquaredLength() const { return m_sumOfLengths / double(size()); }

private:
    void addTensor(const Subject &subject, const Column &cells, std::size_t column, std::size_t row,
                   std::uint32_t first);
    void addRow(const Subject &subject, const TableSample &sample, std::size_t row);

    std::vector<std::pair<std::size_t, std::uint32_t>> m_features; ///< With each one's first input.
    std::vector<double> m_classes;
    std::uint32_t m_width = 1; ///< Input 0 is always 1.
    std::vector<Input> m_inputs;
    std::vector<std::size_t> m_starts{0};
    std::vector<double> m_targets;
    std::vector<double> m_lengths;
    double m_sumOfLengths = 0;
};

/// Softmax regression or least squares, by stochastic gradient descent.
class OnlineModel
{
public:
    explicit OnlineModel(const Examples &examples);

    double predict(const Examples::Example &example);
    /// From the example that predict() was last given.
    void learn(const Examples::Example &example);

private:
    bool m_classifies;
    double m_typicalLength;
    std::vector<float> m_outputs;
    std::vector<float> m_weights; ///< For each input, one for each output.
    double m_steps = 0;
};

} // namespace riffle

#pragma once

#include "core/error.h"
#include "steps/parts.h"

#include <QJsonObject>

namespace riffle {

struct TrainingLabel
{
    QString column;
    /// What the numbers 0, 1, 2 … stand for. Empty for a quantity.
    QStringList classes{};
};

/// How a recipe's result becomes training data: the content of Output::training. Every column but
/// the labels, the weight and the split's is a feature.
struct TrainingOutput
{
    QString preset = QStringLiteral("numpy");
    QList<TrainingLabel> labels{};
    QString weight{};
    QList<Part> parts{Part::Train};
    /// The parts whose rows are shuffled. A test file's keep their order.
    QList<Part> shuffled{};
    /// The widths of the sparse columns, which another file need not reach or keep to.
    QJsonObject sparseWidths{};
    bool keepShape = false;
    bool compress = false;

    QJsonObject toJson() const;
    static TrainingOutput fromJson(const QJsonObject &json);
};

struct TrainingPreset;

/// Why the preset cannot hold such data, if it cannot.
std::optional<Error> objectionOf(const TrainingPreset &preset, const TrainingOutput &output,
                                 bool sparse);

QString partName(Part part);
/// Any other name than one of partNames is a wrong call.
Part partNamed(const QString &name);

} // namespace riffle

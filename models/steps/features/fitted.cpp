#include "steps/features/fitted.h"

#include "core/wording.h"

namespace riffle {

bool beginFitting(Source &input, StepContext &context, const QString &stage)
{
    if (!context.fitted.isEmpty() && context.fitting == Fitting::Keep)
        return false;
    context.job.beginStage(stage);
    input.settle(context.job);
    return true;
}

QJsonObject fittedFor(const QJsonObject &fitted, const QString &column)
{
    if (!fitted[column].isObject()) {
        throw Error::wrongCall(
            tr("The recipe has no fitted parameters for column “%1”.").arg(column),
            tr("Fit it afresh (--refit)."));
    }
    return fitted[column].toObject();
}

void requireNoUpdate(const StepContext &context, const QString &what)
{
    if (context.fitting == Fitting::Update && !context.fitted.isEmpty()) {
        throw Error::wrongCall(
            tr("%1 cannot be updated without the rows that it was fitted on.").arg(what),
            tr("Fit it afresh on all the rows (--refit), or keep it as it is."));
    }
}

QJsonValue figuresToJson(std::size_t features, const std::function<double(std::size_t)> &figure)
{
    if (features == 1)
        return figure(0);
    QJsonArray figures;
    for (std::size_t feature = 0; feature < features; ++feature)
        figures.append(figure(feature));
    return figures;
}

std::vector<double> figuresFromJson(const QJsonValue &json)
{
    std::vector<double> figures;
    const QJsonArray all = json.isArray() ? json.toArray() : QJsonArray{json};
    for (const auto &figure : all) {
        if (!figure.isDouble()) {
            throw Error::wrongCall(tr("The recipe's fitted parameters are damaged."),
                                   tr("Fit it afresh (--refit)."));
        }
        figures.push_back(figure.toDouble());
    }
    return figures;
}

void requireFeatures(const Field &field, std::size_t features, std::size_t fitted)
{
    if (features != fitted && !field.sparse) {
        throw Error::wrongCall(tr("Column “%1” has %2 features, but %3 were fitted.")
                                   .arg(field.name, grouped(features), grouped(fitted)),
                               tr("Use data of the same shape, or fit afresh (--refit)."));
    }
}

} // namespace riffle

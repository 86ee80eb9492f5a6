#include "steps/step.h"

namespace riffle {

std::shared_ptr<Source> applyStep(Step &step, std::shared_ptr<Source> input, StepContext context)
{
    if (!step.enabled)
        return input;
    const StepKind &kind = stepKind(step.kind);
    context.fitted = context.fitting == Fitting::Refit ? QJsonObject() : step.fitted;
    auto result = kind.apply(std::move(input), Settings(kind.settings, step.settings), context);
    step.fitted = context.fitted;
    return result;
}

QString describeStep(const Step &step)
{
    const StepKind &kind = stepKind(step.kind);
    try {
        return kind.describe ? kind.describe(Settings(kind.settings, step.settings)) : kind.title;
    } catch (const Error &) {
        return kind.title; // Its form is not filled in yet.
    }
}

} // namespace riffle

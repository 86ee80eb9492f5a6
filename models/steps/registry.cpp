#include "core/wording.h"
#include "steps/step.h"

namespace riffle {

// Each is defined beside its step.
StepKind shuffleStep();
StepKind sortStep();
StepKind removeDuplicatesStep();
StepKind joinStep();
StepKind pairStep();

const std::vector<StepKind> &stepKinds()
{
    static const std::vector<StepKind> all{
        shuffleStep(), sortStep(), removeDuplicatesStep(), joinStep(), pairStep(),
    };
    return all;
}

const StepKind &stepKind(const QString &name)
{
    QStringList names;
    for (const StepKind &kind : stepKinds()) {
        if (kind.name == name)
            return kind;
        names << kind.name;
    }
    throw Error::wrongCall(tr("There is no step called “%1”.").arg(name),
                           tr("The steps are %1.").arg(names.join(u", ")));
}

} // namespace riffle

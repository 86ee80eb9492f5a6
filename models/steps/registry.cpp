#include "core/wording.h"
#include "steps/columns/number_lists.h"
#include "steps/kinds.h"

namespace riffle {

const std::vector<StepKind> &stepKinds()
{
    static const std::vector<StepKind> all{
        // clang-format off
        keepColumnsStep(), dropColumnsStep(), renameStep(), retypeStep(), computeStep(),
        datePartsStep(), tensorStep(),
        replaceStep(), trimStep(), markMissingStep(), fillStep(),
        filterStep(), dropMissingStep(), firstRowsStep(), sampleStep(), balanceStep(),
        shuffleStep(), sortStep(), removeDuplicatesStep(), joinStep(), pairStep(),
        oneHotStep(), ordinalStep(), hashStep(), bagOfWordsStep(), scaleStep(),
        splitStep(), testFileStep(), foldsStep(),
        // clang-format on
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

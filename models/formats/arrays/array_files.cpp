#include "formats/arrays/array_files.h"

#include "core/wording.h"
#include "formats/arrays/label_files.h"
#include "storage/stream_output.h"

#include <QFileInfo>

#include <deque>

namespace riffle {

Written writeArrayFiles(Source &source, const Survey &survey, std::optional<std::size_t> label,
                        const PlanFile &planFile, const QString &path, bool overwrite, Job &job)
{
    Written written{.rows = survey.rows()};
    std::vector<ArrayPlan> plans;
    std::deque<StreamOutput> outputs;
    const auto begin = [&](const QString &name, ArrayFile file) {
        outputs.emplace_back(name, overwrite, job).write(file.header);
        plans.push_back(std::move(file.plan));
    };

    begin(path, planFile(survey.columns(label)));
    const QString labelPath = labelPathFor(path, plans[0].cellShape().size() + 1);
    if (label && path == u"-") {
        throw Error::wrongCall(tr("The labels need a file of their own, beside the array."),
                               tr("Give the output a name."));
    }
    if (label) {
        begin(labelPath, planFile({*label}));
        written.notes << Note{tr("The labels are in %1.").arg(labelPath)};
    } else if (path != u"-" && QFileInfo::exists(labelPath)) {
        throw Error::wrongCall(tr("%1 would be taken for the labels of these rows.").arg(labelPath),
                               tr("Remove it, or give the output another name."));
    }

    encodeTable(source, survey, plans, path, job, [&](const std::vector<Bytes> &arrays) {
        for (std::size_t i = 0; i < arrays.size(); ++i)
            outputs[i].write(asText(arrays[i]));
    });
    for (StreamOutput &output : outputs)
        output.commit();
    written.notes = survey.notes() + written.notes;
    return written;
}

} // namespace riffle

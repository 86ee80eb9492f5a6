#include "core/wording.h"
#include "recipe/training/training.h"
#include "recipe/training/training_output.h"
#include "storage/compression/codec.h"

#include <QFileInfo>

namespace riffle {

const std::vector<TrainingPreset> &trainingPresets()
{
    static const std::vector<TrainingPreset> all{
        {.name = "numpy", .title = tr("NumPy folder"), .holdsSparse = true},
        {.name = "hdf5", .title = tr("HDF5"), .ending = "h5", .holdsSeveralLabels = false},
        {.name = "csv", .title = tr("CSV"), .format = "csv"},
        {.name = "weka",
         .title = tr("Weka"),
         .format = "arff",
         .holdsSparse = true,
         .holdsSeveralLabels = false,
         .namesClasses = true},
        {.name = "samoa",
         .title = tr("SAMOA"),
         .format = "avro",
         .holdsWeights = false,
         .holdsSeveralLabels = false,
         .namesClasses = true},
        {.name = "libsvm",
         .title = tr("LIBSVM"),
         .format = "libsvm",
         .holdsSparse = true,
         .holdsWeights = false,
         .holdsSeveralLabels = false},
        {.name = "sqlite", .title = tr("SQLite"), .ending = "sqlite"},
    };
    return all;
}

std::optional<Error> objectionOf(const TrainingPreset &preset, const TrainingOutput &output,
                                 bool sparse)
{
    const auto lacks = [&](const QString &what) {
        return Error({}, tr("The %1 preset cannot hold %2.").arg(preset.title, what),
                     tr("Choose the NumPy folder."));
    };
    if (sparse && !preset.holdsSparse)
        return lacks(tr("sparse features"));
    if (!output.weight.isEmpty() && !preset.holdsWeights)
        return lacks(tr("row weights"));
    if (output.labels.size() > 1 && !preset.holdsSeveralLabels)
        return lacks(tr("several labels"));
    return std::nullopt;
}

const TrainingPreset &trainingPresetNamed(const QString &name)
{
    QStringList names;
    for (const TrainingPreset &preset : trainingPresets()) {
        if (preset.name == name)
            return preset;
        names << preset.name;
    }
    throw Error::wrongCall(tr("There is no preset “%1”.").arg(name),
                           tr("The presets are %1.").arg(names.join(u", ")));
}

const TrainingPreset &trainingPresetFor(const QString &path)
{
    const QString ending = QFileInfo(path).suffix().toLower();
    for (const Format &format : formats()) {
        if (!format.endings.contains(ending))
            continue;
        for (const TrainingPreset &preset : trainingPresets()) {
            if (format.endings.contains(preset.ending))
                return preset;
        }
    }
    return trainingPresets().front();
}

bool namesOneTable(const QString &path)
{
    const QString ending = QFileInfo(withoutCompressionEnding(path)).suffix().toLower();
    const auto hasEnding = [&](const Format &format) { return format.endings.contains(ending); };
    return path == u"-"
           || (trainingPresetFor(path).ending.isEmpty() && !QFileInfo(path).isDir()
               && std::ranges::any_of(formats(), hasEnding));
}

} // namespace riffle

#pragma once

#include "recipe/pipeline.h"

#include <array>

namespace riffle {

/// A way to lay out training data on disk.
struct TrainingPreset
{
    QString name;     ///< "numpy", "hdf5", "csv", "weka", "samoa", "libsvm", "sqlite"
    QString title;    ///< "NumPy folder"
    QString ending{}; ///< Of the one file that it writes, without the dot; empty for a folder.
    QString format{}; ///< For a folder with one table for each part, their name in the registry.
    bool holdsSparse = false;
    bool holdsWeights = true;
    bool holdsSeveralLabels = true;
    bool namesClasses = false; ///< Its labels are the classes' names, and not their numbers.
};

/// The first is the default.
const std::vector<TrainingPreset> &trainingPresets();
/// The preset that a path's ending stands for.
const TrainingPreset &trainingPresetFor(const QString &path);
/// Any other name than a preset's is a wrong call.
const TrainingPreset &trainingPresetNamed(const QString &name);
/// Whether the path asks for a single table, such as a .csv file, which has no room for parts.
bool namesOneTable(const QString &path);

/// What the user may choose. The defaults need no change.
struct TrainingOptions
{
    QString preset = QStringLiteral("numpy");
    QStringList labels{};              ///< Guessed when empty.
    std::optional<bool> classLabels{}; ///< Classes or quantities; guessed when unset.
    QStringList drop{};
    QStringList keep{}; ///< Features, although they would be left out.
    QString weight{};
    /// Of train, validation and test rows. Unused with a test file, but for the validation share,
    /// and when the recipe has a split of its own.
    std::array<double, 3> shares{80, 0, 20};
    /// "standard", "minmax", "maxabs", "robust" or "none". When empty, min-max for images and
    /// standard for the rest.
    QString scale{};
    bool scaleEachElement = false; ///< Instead of a tensor as a whole.
    bool keepShape = false;        ///< Of a tensor that is the only feature.
    bool shuffle = true;
    bool compress = false; ///< HDF5 only.

    /// What a catalogue says about the table. Names that it does not have are passed over.
    QStringList knownLabels{};
    QStringList leaking{};

    /// For remembering the choices.
    QJsonObject toJson() const;
    static TrainingOptions fromJson(const QJsonObject &json);
};

/// What an export will do, to be shown before it runs.
struct TrainingPlan
{
    struct LeftOut
    {
        QString column;
        QString reason; ///< "a row id"
    };

    /// The user's steps and the export's own, not yet fitted.
    Recipe recipe{};
    QStringList labels{};
    QList<LeftOut> leftOut{};
    /// One sentence for each thing that will be done, what is left out included.
    QStringList summary{};
    /// Each has a cause and a remedy, and some have fixes. With any, the export will not run.
    QList<Error> stops{};
    std::uint64_t rows = 0;
    std::uint64_t features = 0;  ///< About; the training rows decide.
    std::uint64_t bytes = 0;     ///< About the size of the result.
    std::uint64_t diskBytes = 0; ///< That, and the temporary files.
};

struct TrainingReport
{
    Recipe recipe{}; ///< Fitted, as in recipe.json.
    QStringList files{};
    std::uint64_t features = 0;
    /// Rows read = rows written + rows filtered + rows set aside - rows that a join added.
    std::uint64_t rowsRead = 0;
    std::array<std::uint64_t, 3> rowsWritten{}; ///< By Part.
    std::uint64_t rowsFiltered = 0;
    std::uint64_t rowsSetAside = 0;
    std::uint64_t rowsAdded = 0;
    QList<Note> notes{};
    /// The tables that were read, which can list the rows set aside.
    std::vector<std::shared_ptr<Source>> inputs{};

    std::uint64_t rowsWrittenInAll() const
    {
        return rowsWritten[0] + rowsWritten[1] + rowsWritten[2];
    }
};

/// A recipe's result, read once so that exports of it can be planned and written. All calls read
/// data, so they belong on a worker; several may run at once.
class TrainingTable
{
public:
    /// `source` is the recipe's own, opened; the recipe's output is ignored.
    TrainingTable(Recipe recipe, std::shared_ptr<Source> source,
                  const std::optional<SourceSpec> &testFile, Job &job);
    ~TrainingTable();

    /// The columns to choose labels and weights from.
    std::shared_ptr<const Schema> schema() const;
    /// The settled rows that every plan starts from, with a split's column if the recipe makes one.
    std::shared_ptr<Source> rows() const;
    /// Quicker than the constructor: call it whenever an option changes. Options that make no sense
    /// for this table are stops too.
    TrainingPlan plan(const TrainingOptions &options, Job &job) const;
    /// Writes all of it, or throws and leaves nothing. `plan` is one of this table's.
    TrainingReport write(const TrainingPlan &plan, const QString &path, bool overwrite,
                         Job &job) const;

private:
    struct Private;
    std::unique_ptr<Private> d;
};

/// Writes the result of a recipe as its Output::training says: all of it, or nothing.
TrainingReport writeTraining(const AppliedSteps &applied, Job &job);

/// A fitted export's recipe for a new table whose labels are absent or all empty: every row goes,
/// in order, to the test part's X. Any other recipe is returned as it is.
Recipe adaptedToUnlabelled(Recipe recipe, Source &source, Job &job);
/// A recipe with a test file, for new rows that take that file's place: an export puts them all, in
/// order, in the test part. Any other recipe is returned as it is.
Recipe withoutTestFile(Recipe recipe);

/// A wrong call if an export to `path` would be refused, to be found before any work is done.
void requireRoomForTraining(const QString &path, const TrainingPreset &preset, bool overwrite,
                            bool sharded = false);

} // namespace riffle

#pragma once

#include "core/job.h"

#include <QStringList>

#include <future>
#include <memory>
#include <span>
#include <vector>

namespace riffle {

/// What an HDF5 file for training holds.
struct TrainingLayout
{
    QString title{};
    QStringList parts{}; ///< One group each: "train", "test".
    std::size_t features = 0;
    /// One name a feature, or the one name of the tensor column that all features come from.
    QStringList columnNames{};
    /// That tensor's shape, so that its rows are read back as images. Else empty.
    std::vector<std::size_t> cellShape{};
    QString labelName{};      ///< Empty when there are no labels.
    QStringList classNames{}; ///< What the labels 0, 1, 2 … stand for, where they are codes.
    bool weights = false;
    bool compress = false;
};

/// An HDF5 file with the extendable arrays `inputs` (N × features), `labels` and `weights` (N × 1)
/// in a group for each part. Labels get the smallest integer type that holds those of all parts,
/// or else the smaller of float32 and float64 that does. The file is gone unless committed.
class TrainingFile
{
public:
    virtual ~TrainingFile() = default;

    /// The job must outlive the file; its threads do the compressing.
    static std::unique_ptr<TrainingFile> create(const QString &path, bool overwrite,
                                                const TrainingLayout &layout, Job &job);

    /// Loads the HDF5 library on a thread of its own, for a caller that has rows to read first.
    [[nodiscard]] static std::future<void> loadAhead();

    /// Adds whole rows to the part with that index. `labels` and `weights` hold one value a row,
    /// or nothing if the layout has none. One thread at a time, not necessarily the same one.
    virtual void append(std::size_t part, std::span<const float> inputs,
                        std::span<const double> labels, std::span<const float> weights) = 0;
    virtual void commit() = 0;
};

} // namespace riffle

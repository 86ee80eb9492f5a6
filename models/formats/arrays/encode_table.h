#pragma once

#include "formats/arrays/survey.h"

namespace riffle {

/// An array to be written: slot i of its layout takes the table's column `columns[i]`.
struct ArrayPlan
{
    std::vector<std::size_t> columns{};
    RowLayout layout{};

    /// The dimensions after the first, for an array whose slots all have one type.
    std::vector<std::size_t> cellShape() const;
};

/// Each column in a slot of its own type.
ArrayPlan recordPlan(const Survey &survey, const std::vector<std::size_t> &columns,
                     Coding textCoding);
/// Numbers or tensors, all stored as `element`.
ArrayPlan uniformPlan(const Survey &survey, const std::vector<std::size_t> &columns,
                      Element element, bool swapped = false);

/// Takes the same rows of each array, in row order.
using TakeRows = std::function<void(const std::vector<Bytes> &arrays)>;

/// Encodes the surveyed table on the job's workers, once sure that it has room at `path`.
void encodeTable(Source &source, const Survey &survey, const std::vector<ArrayPlan> &plans,
                 const QString &path, Job &job, const TakeRows &take);

} // namespace riffle

#pragma once

#include "formats/arrays/encode_table.h"
#include "formats/format.h"

namespace riffle {

/// A file that is a header and then the rows of one array.
struct ArrayFile
{
    ArrayPlan plan;
    std::string header;
};

/// Says how some of the table's columns are stored as one array.
using PlanFile = std::function<ArrayFile(const std::vector<std::size_t> &columns)>;

/// Writes the table as one array or, given a label, as that and a label file beside it.
Written writeArrayFiles(Source &source, const Survey &survey, std::optional<std::size_t> label,
                        const PlanFile &planFile, const QString &path, bool overwrite, Job &job);

} // namespace riffle

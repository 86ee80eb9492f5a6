#pragma once

#include "core/source.h"

namespace riffle {

/// One of the files that make up a table.
struct TablePart
{
    QString name; ///< Its path.
    std::function<std::shared_ptr<Source>(Job &)> open;
    QString file{}; ///< The same, or the path of its archive.
};

/// The parts one after another, with their columns matched by name. A column that a part lacks is
/// missing in its rows. A `sourceColumn` is added last, and names each row's part.
std::shared_ptr<Source> manyFiles(std::vector<TablePart> parts, const QString &sourceColumn,
                                  Job &job);

} // namespace riffle

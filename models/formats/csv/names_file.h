#pragma once

#include "storage/input.h"

#include <QStringList>

namespace riffle::csv {

/// What a C4.5 ".names" file says about the columns of its data.
struct ColumnNames
{
    QString file;
    QStringList names;
    std::size_t label = 0;
};

/// Nothing unless such a file lies beside the data and names exactly that many columns.
std::optional<ColumnNames> namesBeside(Input &data, std::size_t columns, Job &job);

} // namespace riffle::csv

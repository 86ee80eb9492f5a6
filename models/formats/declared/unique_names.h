#pragma once

#include "core/schema.h"

namespace riffle {

/// Renames blank and repeated columns as uniqueNames() does.
inline void makeNamesUnique(Schema &schema)
{
    const QStringList names = uniqueNames(schema.names());
    for (std::size_t column = 0; column < schema.size(); ++column)
        schema.fields[column].name = names[qsizetype(column)];
}

} // namespace riffle

#pragma once

#include "core/source.h"
#include "formats/read_options.h"
#include "storage/input.h"

namespace riffle::avro {

std::shared_ptr<Source> openContainer(const std::shared_ptr<Input> &input, Job &job);

/// Whether the text starts with a record's schema.
bool startsWithSchema(std::string_view head, const QString &fileName);
/// For a file with the schema on its first line, then one record a line in the JSON encoding.
std::shared_ptr<Source> openJsonRecords(const std::shared_ptr<Input> &input,
                                        const ReadOptions &options, Job &job);

} // namespace riffle::avro

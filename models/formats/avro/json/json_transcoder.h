#pragma once

#include "core/buffer.h"
#include "formats/avro/avro_schema.h"

#include <memory>

namespace riffle::avro {

/// Turns records from Avro's JSON encoding into its binary one, so that one decoder serves both.
/// It also takes a union's value without the wrapper that names its branch.
class JsonTranscoder
{
public:
    JsonTranscoder();
    ~JsonTranscoder();

    /// Appends the line's record. 64 bytes after the line can be read. Throws Malformed.
    void append(const DataType &type, std::string_view line, Bytes &out);

private:
    class Private;
    std::unique_ptr<Private> d;
};

} // namespace riffle::avro

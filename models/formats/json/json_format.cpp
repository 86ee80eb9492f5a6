#include "formats/json/json_format.h"

#include "core/wording.h"
#include "formats/json/json_source.h"
#include "formats/json/json_writer.h"
#include "formats/json/record_layout.h"

namespace riffle {

Format jsonLinesFormat()
{
    return {.name = "jsonl",
            .title = tr("JSON Lines"),
            .endings = {"jsonl", "ndjson", "json"},
            .compressible = true,
            .recognises = json::isJsonTable,
            .open = [](std::shared_ptr<Input> input, const ReadOptions &options,
                       Job &job) { return json::open(std::move(input), options, job); },
            .write = json::write};
}

} // namespace riffle

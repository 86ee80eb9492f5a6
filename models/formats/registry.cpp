#include "formats/csv/csv_format.h"
#include "formats/format.h"

namespace riffle {

const std::vector<Format> &formats()
{
    // Delimited text takes whatever is left, so it comes last.
    static const std::vector<Format> all{
        csvFormat(),
        tsvFormat(),
    };
    return all;
}

} // namespace riffle

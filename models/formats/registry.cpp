#include "formats/format.h"

namespace riffle {

const std::vector<Format> &formats()
{
    // Delimited text takes whatever is left, so it comes last.
    static const std::vector<Format> all{};
    return all;
}

} // namespace riffle

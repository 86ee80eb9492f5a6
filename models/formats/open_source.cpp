#include "formats/open_source.h"

#include "core/wording.h"
#include "formats/format.h"
#include "storage/open_input.h"

namespace riffle {

std::shared_ptr<Source> openSource(const SourceSpec &spec, Job &job)
{
    const auto input =
        openFile(spec.paths.value(0), job, spec.options.follow ? Reading::Live : Reading::ToEnd);
    const std::string head = readHead(*input, job, 4096).toStdString();
    for (const Format &format : formats()) {
        if (format.recognises && format.recognises(head, input->fileName()))
            return format.open(input, spec.options, job);
    }
    throw Error({.file = input->displayName()}, tr("This is no table that Riffle can read."));
}

QStringList filesOf(const SourceSpec &spec)
{
    return spec.paths;
}

} // namespace riffle

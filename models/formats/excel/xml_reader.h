#pragma once

#include "formats/excel/xml_parser.h"
#include "storage/input.h"

namespace riffle::excel {

/// Streams through a document.
void readXml(Input &input, Job &job, const XmlHandlers &handlers);

/// The same on all workers, for a document that is mostly a list of the elements called `item`.
/// Each set of handlers sees some whole items, and keeps what it finds until it is to deliver it.
void readXmlList(Input &input, Job &job, std::string_view item,
                 const std::function<XmlHandlers()> &makeHandlers);

} // namespace riffle::excel

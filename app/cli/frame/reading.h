#pragma once

#include "cli/frame/arguments.h"
#include "formats/open_source.h"

namespace riffle::cli {

/// The part of a command that reads a table: SOURCE and the reading options.
class Reading
{
public:
    void declare(Arguments &arguments);
    /// Without SOURCE, for a command that names its files in its own way.
    void declareOptions(Arguments &arguments);

    /// A file of the library comes with the catalogue's options.
    SourceSpec spec() const;
    /// Another file, to be read with the same options.
    SourceSpec specFor(const QString &path) const;
    std::shared_ptr<Source> open(Job &job) const;
    /// To be called after the scan: tells the source's notes and the rows it set aside.
    void report(const Source &source) const;
    static void reportBadRows(const Source &source);

private:
    SourceSpec m_spec;
};

} // namespace riffle::cli

#pragma once

#include "cli/frame/arguments.h"
#include "formats/open_source.h"

namespace riffle::cli {

/// The part of a command that reads a table: SOURCE and the reading options.
class Reading
{
public:
    void declare(Arguments &arguments);

    const SourceSpec &spec() const { return m_spec; }
    std::shared_ptr<Source> open(Job &job) const;
    /// To be called after the scan: tells the source's notes and the rows it set aside.
    void report(const Source &source) const;

private:
    SourceSpec m_spec;
    QString m_badRowsPath;
};

} // namespace riffle::cli

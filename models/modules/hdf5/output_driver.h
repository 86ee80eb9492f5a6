#pragma once

#include "modules/hdf5/library.h"
#include "storage/output_file.h"

#include <exception>

namespace riffle::hdf5 {

/// Has the library write through an OutputFile, so that chunks pass by the page cache and an
/// unfinished file has no name. The library never hears of a failure, after which it could not
/// close the file: requireWritten() reports it.
class OutputDriver
{
public:
    explicit OutputDriver(OutputFile &file);

    /// A file access list for H5Fcreate(). The driver must outlive that file.
    Handle access(const Session &session);
    void requireWritten() const;

private:
    struct Callbacks;

    void write(std::uint64_t address, std::string_view bytes);
    void read(std::uint64_t address, std::span<char> out);
    void extendTo(std::uint64_t size);

    OutputFile &m_file;
    std::exception_ptr m_failure;
};

} // namespace riffle::hdf5

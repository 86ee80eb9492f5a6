#pragma once

#include "core/buffer.h"
#include "core/error.h"
#include "formats/text/text_blocks.h"

namespace riffle {

/// Where a file's rows are, and how much of it to take at a time.
struct LineLayout
{
    TextPosition firstRow{};
    char lineEnd = '\n';
    std::size_t columns = 1;
    std::size_t lineBytes = 1; ///< About how long a row's line is.
};

/// '\r' for text that has no other line ends.
char lineEndOf(std::string_view head);

/// The start of a file for recognising its format: in UTF-8 and without its byte order mark, if it
/// has one.
std::string headAsUtf8(std::string_view head);

/// Reads the lines above a text file's rows, one at a time.
class HeaderLines
{
public:
    HeaderLines(Input &input, Job &job);

    /// Without its end, and valid until the next call. Nothing at the end of the file.
    std::optional<std::string_view> next();
    /// Of the line that next() gave last.
    Place place() const { return {.file = m_file, .line = m_position.line - 1}; }
    /// For rows that start with the next line.
    LineLayout layoutOfRest(std::size_t columns);

private:
    bool readMore();

    const QString m_file;
    const bool m_live;
    Job &m_job;
    const std::unique_ptr<Stream> m_stream;
    Bytes m_buffer;
    std::string_view m_unread;
    char m_lineEnd = '\n';
    TextPosition m_position;
};

} // namespace riffle

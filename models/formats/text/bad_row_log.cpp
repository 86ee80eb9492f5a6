#include "formats/text/bad_row_log.h"

#include "core/wording.h"

namespace riffle {

namespace {

/// Stands before each row's cause and text.
struct LogEntry
{
    std::uint64_t line = 0;
    std::uint64_t causeBytes = 0;
    std::uint64_t textBytes = 0;
};

} // namespace

void BadRowLog::add(const BadRow &row)
{
    if (!m_rows)
        m_rows.emplace();
    const std::string cause = row.cause.toStdString();
    const LogEntry entry{row.place.line, cause.size(), row.text.size()};
    m_rows->append(std::string(reinterpret_cast<const char *>(&entry), sizeof entry) + cause
                   + row.text);
    ++m_count;
}

void BadRowLog::list(const std::function<void(const BadRow &)> &take) const
{
    std::string bytes;
    for (std::uint64_t offset = 0; m_rows && offset < m_rows->size();) {
        LogEntry entry;
        m_rows->readAt(offset, {reinterpret_cast<char *>(&entry), sizeof entry});
        bytes.resize(entry.causeBytes + entry.textBytes);
        m_rows->readAt(offset + sizeof entry, bytes);
        offset += sizeof entry + bytes.size();
        take({{.file = m_file, .line = entry.line},
              toQString(std::string_view(bytes).substr(0, entry.causeBytes)),
              bytes.substr(entry.causeBytes)});
    }
}

} // namespace riffle

#pragma once

#include "core/source.h"
#include "storage/spill_file.h"

namespace riffle {

/// The rows that one scan of a file set aside, kept on disk since there may be any number.
class BadRowLog
{
public:
    explicit BadRowLog(QString file)
        : m_file(std::move(file))
    {
    }

    /// One thread at a time.
    void add(const BadRow &row);
    std::uint64_t count() const { return m_count; }
    void list(const std::function<void(const BadRow &)> &take) const;

private:
    QString m_file;
    std::optional<SpillFile> m_rows;
    std::uint64_t m_count = 0;
};

} // namespace riffle

#pragma once

#include "core/batch.h"
#include "core/job.h"
#include "steps/spill/row_keys.h"

namespace riffle {

/// How one side's column is compared with the other's.
struct JoinColumn
{
    enum class As : std::uint8_t { Values, WidenedValues, Texts };

    std::size_t column = 0;
    As as = As::Values;
};

/// Numbers compare as numbers and dates as times. Any other two types compare as they are spelled.
JoinColumn::As comparisonOf(Type left, Type right);

/// The keys of one batch after another, for one worker.
class JoinKeys
{
public:
    explicit JoinKeys(std::vector<JoinColumn> columns);

    void read(const Batch &batch);
    /// Empty where any part is missing, since such a row matches nothing.
    std::string_view key(std::size_t row) const
    {
        return m_missing[row] ? std::string_view() : m_keys[row];
    }
    /// The same for keys that would be equal if trimmed or read as numbers, so that they meet.
    std::uint64_t hash(std::size_t row) const
    {
        return hashOfKey((m_loosened ? m_looseKeys : m_keys)[row]);
    }

private:
    std::vector<JoinColumn> m_columns;
    std::vector<Column> m_scratch;
    std::vector<Column> m_looseCells;
    Buffer<std::uint8_t> m_missing;
    RowKeys m_keys;
    RowKeys m_looseKeys;
    bool m_loosened = false;
};

std::vector<JoinKeys> keysForWorkers(const std::vector<JoinColumn> &columns, const Job &job);

} // namespace riffle

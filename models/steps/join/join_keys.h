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
    enum class Need : std::uint8_t { Order, Equality };

    JoinKeys(std::vector<JoinColumn> columns, Need need);
    static std::vector<JoinKeys> forWorkers(const std::vector<JoinColumn> &columns, Need need,
                                            const Job &job);

    void read(const Batch &batch);
    /// A row in whose key any part is missing matches nothing.
    bool isMissing(std::size_t row) const { return m_missing[row] != 0; }
    /// Empty where equality is all that is needed and the hash alone tells it.
    std::string_view key(std::size_t row) const
    {
        return m_hashIsKey ? std::string_view() : m_keys[row];
    }
    /// The same for keys that would be equal if trimmed or read as numbers, so that they meet.
    std::uint64_t hash(std::size_t row) const { return m_hashes[row]; }

private:
    std::vector<JoinColumn> m_columns;
    Need m_need;
    bool m_hashIsKey = false;
    std::vector<Column> m_scratch;
    std::vector<Column> m_looseCells;
    Buffer<std::uint8_t> m_missing;
    Buffer<std::uint64_t> m_hashes;
    RowKeys m_keys;
    RowKeys m_looseKeys;
};

} // namespace riffle

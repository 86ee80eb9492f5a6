#pragma once

#include "core/source.h"

namespace riffle {

/// Sets a byte for each row of a batch, on any thread. The bytes are sized, and start as 0.
using MarkRows = std::function<void(const Batch &batch, Buffer<std::uint8_t> &marks)>;

/// The rows before `until` that `keep` marks. They are counted at once, so that any of them can be
/// found later. Settle the input first if the marks depend on its types.
std::shared_ptr<Source> selectRows(std::shared_ptr<Source> input, MarkRows keep, Job &job,
                                   std::uint64_t until = UINT64_MAX);

/// The same, but it lets GuessRevised through, for marks that were planned for the guessed types.
std::shared_ptr<Source> selectRowsOnGuess(std::shared_ptr<Source> input, MarkRows keep, Job &job,
                                          std::uint64_t until = UINT64_MAX);

/// The rows whose marks are set. There is one for each row of the input.
std::shared_ptr<Source> markedRows(std::shared_ptr<Source> input, std::vector<bool> marks);

/// Some rows of a batch that outlives this one.
class GatheredBatch final : public Batch
{
public:
    GatheredBatch(const Batch &whole, std::span<const std::uint32_t> rows);

    const Column &values(std::size_t column, Column &scratch) const override;
    const Column &texts(std::size_t column, Column &scratch) const override;
    Records records(Column &scratch) const override;

private:
    const Column &gathered(const Column &all, Column &holder, Column &scratch) const;

    const Batch &m_whole;
    std::span<const std::uint32_t> m_chosen;
};

} // namespace riffle

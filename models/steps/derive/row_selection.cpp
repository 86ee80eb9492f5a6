#include "steps/derive/row_selection.h"

#include "formats/survey/table_survey.h"
#include "steps/derive/cells.h"
#include "steps/derive/step_source.h"

namespace riffle {

namespace {

class SelectedRows final : public StepSource
{
public:
    SelectedRows(std::shared_ptr<Source> source, MarkRows keep, Job &job, std::uint64_t until)
        : StepSource(std::move(source))
        , m_keep(std::move(keep))
        , m_until(until)
    {
        findBounds(job);
    }

    SelectedRows(std::shared_ptr<Source> source, std::vector<bool> marks)
        : StepSource(std::move(source))
        , m_bounds(1)
        , m_memory(marks.size() / 8, marks.size() / 8)
        , m_kept(std::move(marks))
    {
        constexpr std::uint64_t spacing = 8192;
        while (m_bounds.back().row < m_kept.size()) {
            const std::uint64_t row = std::min(m_bounds.back().row + spacing, m_kept.size());
            m_bounds.push_back({row, keptBefore(row)});
        }
    }

    std::optional<std::uint64_t> rowCount() const override { return m_bounds.back().keptBefore; }
    std::optional<TextRecords> textRecords() const override { return input().textRecords(); }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return input().unpack(records);
    }

    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        if (scan.from >= *rowCount())
            return;
        Scan wanted = withoutWidening(scan);
        wanted.until = m_until;
        if (!scan.isWhole()) {
            wanted.from =
                (std::ranges::upper_bound(m_bounds, scan.from, {}, &Bound::keptBefore) - 1)->row;
            const auto end = std::ranges::lower_bound(m_bounds, scan.until, {}, &Bound::keptBefore);
            if (end != m_bounds.end())
                wanted.until = std::min(m_until, end->row);
        }
        input().scan(job, wanted, [&](const Batch &batch, std::size_t worker) {
            const Buffer<std::uint32_t> rows = keptRows(batch);
            if (rows.empty())
                return Commit();
            GatheredBatch kept(batch, rows);
            kept.firstRow = keptBefore(batch.firstRow);
            return visit(kept, worker);
        });
    }

private:
    /// Where a batch of the input starts, or any row that has a mark. The last is where they end.
    struct Bound
    {
        std::uint64_t row = 0;
        std::uint64_t keptBefore = 0;
    };

    std::uint64_t keptBefore(std::uint64_t row) const
    {
        const Bound &bound = *(std::ranges::upper_bound(m_bounds, row, {}, &Bound::row) - 1);
        std::uint64_t kept = bound.keptBefore;
        for (std::uint64_t each = bound.row; each < std::min(row, m_kept.size()); ++each)
            kept += m_kept[each];
        return kept;
    }

    void findBounds(Job &job)
    {
        m_bounds = {Bound()};
        m_memory =
            Reservation(0, std::min(Reservation::available() / 16, input().estimatedBytes() / 64));
        input().scan(job, {.until = m_until}, [&](const Batch &batch, std::size_t) {
            return [this, first = batch.firstRow, end = batch.firstRow + batch.rows(),
                    kept = testedRows(batch)] {
                m_bounds.push_back({end, m_bounds.back().keptBefore + kept.size()});
                if (first != m_kept.size() || end / 8 > m_memory.bytes())
                    return;
                m_kept.resize(end);
                for (const std::uint32_t row : kept)
                    m_kept[first + row] = true;
            };
        });
    }

    Buffer<std::uint32_t> keptRows(const Batch &batch) const
    {
        if (batch.firstRow + batch.rows() > m_kept.size())
            return testedRows(batch);
        return rowsWhere(batch, [&](std::uint32_t row) { return m_kept[batch.firstRow + row]; });
    }

    Buffer<std::uint32_t> testedRows(const Batch &batch) const
    {
        Buffer<std::uint8_t> marks;
        marks.assign(batch.rows(), 0);
        if (!m_keep)
            throw changedWhileRead(input());
        m_keep(batch, marks);
        return rowsWhere(batch, [&](std::uint32_t row) { return marks[row] != 0; });
    }

    template<typename Test>
    Buffer<std::uint32_t> rowsWhere(const Batch &batch, Test test) const
    {
        Buffer<std::uint32_t> rows(batch.rows());
        std::size_t kept = 0;
        for (std::uint32_t row = 0; row < batch.rows() && batch.firstRow + row < m_until; ++row) {
            rows[kept] = row;
            kept += test(row);
        }
        rows.resize(kept);
        return rows;
    }

    MarkRows m_keep;
    std::uint64_t m_until = UINT64_MAX;
    std::vector<Bound> m_bounds;
    Reservation m_memory;
    std::vector<bool> m_kept; ///< For as many of the first rows as that has room for.
};

} // namespace

std::shared_ptr<Source> selectRows(std::shared_ptr<Source> input, MarkRows keep, Job &job,
                                   std::uint64_t until)
{
    return withRestart([&] { return selectRowsOnGuess(input, keep, job, until); });
}

std::shared_ptr<Source> selectRowsOnGuess(std::shared_ptr<Source> input, MarkRows keep, Job &job,
                                          std::uint64_t until)
{
    return std::make_shared<SelectedRows>(std::move(input), std::move(keep), job, until);
}

std::shared_ptr<Source> markedRows(std::shared_ptr<Source> input, std::vector<bool> marks)
{
    return std::make_shared<SelectedRows>(std::move(input), std::move(marks));
}

GatheredBatch::GatheredBatch(const Batch &whole, std::span<const std::uint32_t> rows)
    : Batch(borrowedSchema(whole), rows.size())
    , m_whole(whole)
    , m_chosen(rows)
{
}

const Column &GatheredBatch::values(std::size_t column, Column &scratch) const
{
    if (rows() == m_whole.rows())
        return m_whole.values(column, scratch);
    Column all;
    return gathered(m_whole.values(column, all), all, scratch);
}

const Column &GatheredBatch::texts(std::size_t column, Column &scratch) const
{
    Column all;
    return gathered(m_whole.texts(column, all), all, scratch);
}

Records GatheredBatch::records(Column &scratch) const
{
    const Records all = m_whole.records(scratch);
    Buffer<std::string_view> chosen;
    for (const std::uint32_t row : m_chosen)
        chosen.append(all[row]);
    scratch.texts.swap(chosen);
    return scratch.texts;
}

const Column &GatheredBatch::gathered(const Column &all, Column &holder, Column &scratch) const
{
    gatherRows(all, m_chosen, scratch);
    std::swap(scratch.arena, holder.arena);
    return scratch;
}

} // namespace riffle

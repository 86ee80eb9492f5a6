#include "statistics/scan/digest.h"

#include "core/wording.h"

#include <unordered_map>

namespace riffle {

void Digester::digest(const Batch &batch, Digest &digest)
{
    digest.rows = batch.rows();
    digest.parts.clear();
    digest.counted.clear();
    digest.texts.clear();
    digest.arena.clear();
    digest.untilMarks.clear();
    digest.classTotals.clear();
    digest.sparse.clear();
    readWeights(batch, digest);
    findClasses(batch, digest);
    placeTraceMarks(batch, digest);

    const Schema &schema = batch.schema();
    for (std::size_t i = 0; i < schema.size(); ++i) {
        const Field &field = schema[i];
        const Column &column = batch.values(i, m_scratch);
        const bool plainBytes = field.type == Type::Tensor && field.element == Element::U8
                                && digest.weights.empty() && column.missingCount() == 0;
        const Totals totals =
            plainBytes ? countBytes(column, digest)
                       : countCells(column, field,
                                    m_plan.counting[i].load(std::memory_order_relaxed), digest);
        digest.parts.push_back({totals,
                                field.type == Type::Tensor ? valueTypeOf(field) : column.type,
                                digest.counted.size(), digest.texts.size()});
        if (!digest.traceMarks.empty() || m_plan.by)
            addTotalsOfSubsets(column, field, batch.firstRow, digest);
        if (field.sparse) {
            Column &copy = digest.sparse.emplace_back(Digest::Sparse{.column = i}).cells;
            copy.resetSparse();
            copy.append(column, 0, column.size());
        }
    }
}

void Digester::readWeights(const Batch &batch, Digest &digest)
{
    if (!m_plan.weight)
        return;
    const Column &column = batch.values(*m_plan.weight, m_scratch);
    digest.weights.resize(batch.rows());
    for (std::size_t row = 0; row < batch.rows(); ++row) {
        const double weight = column.missing[row]         ? 0
                              : column.type == Type::Real ? column.reals[row]
                                                          : double(column.integers[row]);
        if (weight < 0 || std::isinf(weight)) {
            throw Error({.file = m_plan.sourceName,
                         .row = batch.firstRow + row + 1,
                         .column = batch.schema()[*m_plan.weight].name},
                        tr("A weight cannot be %1.").arg(weight),
                        tr("Choose a column of finite numbers from 0 up."));
        }
        digest.weights[row] = weight;
    }
}

void Digester::findClasses(const Batch &batch, Digest &digest)
{
    if (!m_plan.by)
        return;
    const Column &labels = batch.values(*m_plan.by, m_scratch);
    std::unordered_map<std::optional<ValueKey>, std::size_t> numbers;
    digest.classes.clear();
    m_rowsOfClasses.clear();
    for (std::uint32_t row = 0; row < batch.rows(); ++row) {
        const auto key = labels.missing[row] ? std::nullopt : std::optional(keyOfCell(labels, row));
        const auto [entry, isNew] = numbers.try_emplace(key, numbers.size());
        if (isNew) {
            if (numbers.size() > m_plan.mostClasses())
                m_plan.refuseClasses();
            digest.classes.push_back(
                {.key = key, .text = std::string(isTextual(labels.type) ? labels.texts[row] : "")});
            m_rowsOfClasses.emplace_back();
        }
        ++digest.classes[entry->second].rows;
        m_rowsOfClasses[entry->second].push_back(row);
    }
}

void Digester::placeTraceMarks(const Batch &batch, Digest &digest)
{
    digest.traceMarks.clear();
    if (m_plan.options.basic)
        return;
    for (std::uint64_t mark = m_plan.traceMarkAfter(batch.firstRow);
         mark <= batch.firstRow + batch.rows(); mark = m_plan.traceMarkAfter(mark))
        digest.traceMarks.push_back(mark);
    while (m_allRows.size() < batch.rows())
        m_allRows.append(std::uint32_t(m_allRows.size()));
}

/// Images are quicker to tally than to add up, and their totals follow from the tallies.
Totals Digester::countBytes(const Column &column, Digest &digest)
{
    const std::size_t first = digest.counted.size();
    m_counter.countBytes(asText(column.elements), digest.counted);
    std::vector<double> values;
    std::vector<double> counts;
    for (const Counted &entry : std::span(digest.counted).subspan(first)) {
        values.push_back(numberOfKey(entry.key, Type::Real));
        counts.push_back(double(entry.count));
    }
    Totals totals = Totals::of(values, counts);
    totals.count = column.elements.size();
    if (totals.count > 0) {
        totals.minInteger = std::int64_t(totals.min);
        totals.maxInteger = std::int64_t(totals.max);
    }
    return totals;
}

Totals Digester::countCells(const Column &column, const Field &field, bool counting, Digest &digest)
{
    m_numbers.take(column, field, digest.weights);
    const Totals totals = m_numbers.totals();
    if (!counting)
        return totals;

    if (isTextual(column.type)) {
        const std::size_t first = digest.texts.size();
        m_counter.countTexts(column, digest.counted, digest.texts);
        for (std::string_view &text : std::span(digest.texts).subspan(first))
            text = digest.arena.copy(text.substr(0, ValueProfile::longestText + 1));
    } else if (!m_numbers.integers().empty()
               && (totals.minInteger < -exactIntegers || totals.maxInteger > exactIntegers)) {
        m_counter.countIntegers(m_numbers.integers(), digest.counted);
    } else {
        m_counter.countNumbers(m_numbers.values(), totals, digest.counted);
    }
    if (m_numbers.unstoredZeros() > 0)
        digest.counted.append({keyOfReal(0), m_numbers.unstoredZeros()});
    return totals;
}

void Digester::addTotalsOfSubsets(const Column &column, const Field &field, std::uint64_t firstRow,
                                  Digest &digest)
{
    const auto totalsOf = [&](RowList rows) {
        m_numbers.take(column, field, digest.weights, rows);
        return m_numbers.totals();
    };
    Moments untilMark;
    std::size_t from = 0;
    for (const std::uint64_t mark : digest.traceMarks) {
        const std::size_t until = mark - firstRow;
        untilMark.merge(totalsOf({m_allRows.data() + from, until - from}).moments);
        digest.untilMarks.push_back(untilMark);
        from = until;
    }
    for (const auto &rows : m_rowsOfClasses)
        digest.classTotals.push_back(totalsOf(rows));
}

} // namespace riffle

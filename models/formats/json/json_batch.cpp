#include "formats/json/json_batch.h"

#include "core/wording.h"
#include "formats/text/text_blocks.h"
#include "formats/values/parse_column.h"
#include "formats/values/units.h"
#include "formats/values/words.h"

namespace riffle::json {

JsonBatch::JsonBatch(std::shared_ptr<const KeyPlan> plan, Records records, bool inOneText,
                     Objections objections)
    : Batch(plan->schema, records.size())
    , m_plan(std::move(plan))
    , m_records(records)
    , m_objections(std::move(objections))
    , m_readable(inOneText ? records : Records())
    , m_asked(schema().size())
{
}

const Column &JsonBatch::values(std::size_t column, Column &scratch) const
{
    const Spelling &spelling = m_plan->spellings[column];
    m_asked[column] = true;
    if (isTextual(spelling.type)) {
        texts(column, scratch);
        scratch.type = spelling.type;
        return scratch;
    }
    const bool hasStrings = grid().kinds[m_plan->columns[column]] & kind::string;
    const bool fits =
        hasStrings || spelling.chosen
            ? parseFromText(column, scratch)
            : !parseColumn(cells(column), spelling, scratch, AtMisfit::GoOn).firstMisfit;
    if (!fits)
        m_objections.refute(m_readable);
    return scratch;
}

const Column &JsonBatch::texts(std::size_t column, Column &scratch) const
{
    const Spelling &spelling = m_plan->spellings[column];
    const bool typed = !isTextual(spelling.type);
    const CellRun run = cells(column);
    scratch.reset(Type::Text, rows());
    for (std::size_t row = 0; row < rows(); ++row) {
        const std::string_view value = run.raw(row);
        try {
            if (!value.empty())
                scratch.texts[row] = textOfValue(value, scratch.arena);
            const std::string_view text = scratch.texts[row];
            if (value.empty() || spelling.isMissingMark(text)
                || (typed && isNullWord(trimmed(text))))
                scratch.setMissing(row);
            else if (!spelling.unit.empty())
                scratch.texts[row] = scratch.arena.copy(withoutUnit(trimmed(text), spelling.unit));
        } catch (const Malformed &fault) {
            m_objections.refuse(fault);
            scratch.setMissing(row);
        }
    }
    return scratch;
}

const ValueGrid &JsonBatch::grid() const
{
    if (m_grid.text || m_records.empty())
        return m_grid;
    if (m_readable.empty())
        join();
    try {
        locateValues(m_readable, m_plan->keys, m_grid);
    } catch (const Malformed &fault) {
        m_objections.refuse(fault);
    }
    bool contradicted = m_grid.sawOtherKeys;
    for (KeyTree::Id id = 1; id < m_grid.kinds.size(); ++id) {
        const Kinds known = m_plan->keys[id].kinds;
        contradicted |= (m_grid.kinds[id] & ~known) != 0 && !(known & kind::text);
    }
    if (contradicted)
        m_objections.refute(m_readable);
    return m_grid;
}

bool JsonBatch::isChecked() const
{
    for (std::size_t column = 0; column < m_asked.size(); ++column) {
        if (!m_asked[column] && !isTextual(m_plan->spellings[column].type))
            return false;
    }
    return true;
}

CellRun JsonBatch::cells(std::size_t column) const
{
    const ValueGrid &found = grid();
    return {.text = found.text,
            .bounds = found.bounds.data() + 2 * m_plan->columns[column],
            .stride = found.stride,
            .rows = rows(),
            .style = {.quote = 0}};
}

void JsonBatch::join() const
{
    m_joined.assign(textMargin, 0);
    for (const std::string_view record : m_records) {
        m_joined.append(record);
        m_joined.append('\n');
    }
    const char *next = m_joined.data() + textMargin;
    for (const std::string_view record : m_records) {
        m_joinedRecords.emplace_back(next, record.size());
        next += record.size() + 1;
    }
    m_readable = m_joinedRecords;
}

/// For dates, for a type that the user chose, and for numbers among strings that mark missing ones.
bool JsonBatch::parseFromText(std::size_t column, Column &out) const
{
    const Spelling &spelling = m_plan->spellings[column];
    Column strings;
    texts(column, strings);
    out.reset(spelling.type, rows());
    bool fits = true;
    for (std::size_t row = 0; row < rows(); ++row) {
        // Neighbouring dates are often equal, and then parsed once.
        if (isTime(spelling.type) && row > 0 && !out.missing[row - 1]
            && strings.texts[row] == strings.texts[row - 1]) {
            out.integers[row] = out.integers[row - 1];
            continue;
        }
        if (parseCell(strings.texts[row], spelling, out, row))
            continue;
        fits = false;
        if (spelling.chosen) {
            m_objections.refuse({cells(column).raw(row).data(),
                                 tr("%1 in column “%2” cannot be read as %3.")
                                     .arg(quotedExcerpt(strings.texts[row]), schema()[column].name,
                                          typeName(spelling.type)),
                                 spelling.type});
        }
    }
    return fits;
}

} // namespace riffle::json

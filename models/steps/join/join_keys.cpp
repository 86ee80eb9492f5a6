#include "steps/join/join_keys.h"

#include "steps/spill/row_hash.h"

namespace riffle {

namespace {

/// Without blanks around it and, if it is a number, without a plus sign and needless zeros.
std::string_view loosened(std::string_view text)
{
    const auto isPadding = [](char character) { return character == ' ' || character == '\t'; };
    while (!text.empty() && isPadding(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isPadding(text.back()))
        text.remove_suffix(1);
    if (text.empty())
        return text;
    const bool spareStart = text.front() == '+' || text.front() == '0';
    const bool spareEnd = text.back() == '0' || text.back() == '.';
    if ((!spareStart && !spareEnd)
        || text.find_first_not_of("+-.0123456789") != std::string_view::npos)
        return text;
    while (text.size() > 1 && (text.front() == '+' || text.front() == '0'))
        text.remove_prefix(1);
    if (text.find('.') != std::string_view::npos) {
        text = text.substr(0, text.find_last_not_of('0') + 1);
        text.remove_suffix(text.ends_with('.') ? 1 : 0);
    }
    return text.empty() ? "0" : text;
}

/// Returns whether any cell changed.
bool loosenCells(const Column &cells, Column &loose)
{
    bool changed = false;
    loose.reset(Type::Text, cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row) {
        loose.texts[row] = loosened(cells.texts[row]);
        changed |= loose.texts[row].size() != cells.texts[row].size();
    }
    return changed;
}

} // namespace

JoinColumn::As comparisonOf(Type left, Type right)
{
    if (left == right && !isTextual(left))
        return JoinColumn::As::Values;
    if ((isNumeric(left) && isNumeric(right)) || (isTime(left) && isTime(right)))
        return JoinColumn::As::WidenedValues;
    return JoinColumn::As::Texts;
}

JoinKeys::JoinKeys(std::vector<JoinColumn> columns, Need need)
    : m_columns(std::move(columns))
    , m_need(need)
    , m_scratch(m_columns.size())
    , m_looseCells(m_columns.size())
{
}

void JoinKeys::read(const Batch &batch)
{
    std::vector<KeyPart> parts;
    std::vector<KeyPart> looseParts;
    m_missing.assign(batch.rows(), 0);
    bool anyLoosened = false;
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        const auto [column, as] = m_columns[i];
        // Values are asked for in any case, since a wrong guess at the type changes the comparison.
        const Column *cells = &batch.values(column, m_scratch[i]);
        if (as == JoinColumn::As::Texts && !isTextual(cells->type))
            cells = &batch.texts(column, m_scratch[i]);
        parts.push_back({.cells = cells, .widened = as == JoinColumn::As::WidenedValues});
        looseParts.push_back(parts.back());
        if (as == JoinColumn::As::Texts && loosenCells(*cells, m_looseCells[i])) {
            looseParts.back().cells = &m_looseCells[i];
            anyLoosened = true;
        }
        for (std::size_t row = 0; row < batch.rows(); ++row)
            m_missing[row] |= cells->missing[row];
    }

    const Column &first = *parts.front().cells;
    const bool oneInteger = parts.size() == 1 && first.type == Type::Integer
                            && m_columns[0].as == JoinColumn::As::Values;
    m_hashIsKey = oneInteger && m_need == Need::Equality;
    if (!m_hashIsKey)
        m_keys.encode(parts, batch.rows());
    if (anyLoosened)
        m_looseKeys.encode(looseParts, batch.rows());
    const RowKeys &hashed = anyLoosened ? m_looseKeys : m_keys;
    m_hashes.resize(batch.rows());
    for (std::size_t row = 0; row < batch.rows(); ++row)
        m_hashes[row] =
            oneInteger ? mixBits(std::uint64_t(first.integers[row])) : hashOfKey(hashed[row]);
}

std::vector<JoinKeys> JoinKeys::forWorkers(const std::vector<JoinColumn> &columns, Need need,
                                           const Job &job)
{
    std::vector<JoinKeys> keys;
    while (keys.size() < job.threads())
        keys.emplace_back(columns, need);
    return keys;
}

} // namespace riffle

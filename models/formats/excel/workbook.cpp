#include "formats/excel/workbook.h"

#include "core/wording.h"
#include "storage/inputs/origin.h"

namespace riffle::excel {

void SharedTexts::add(std::string_view text)
{
    if (!m_rest && m_firstSize + text.size() > mostInMemory)
        m_rest.emplace();
    if (m_rest)
        m_rest->append(text);
    else
        m_firstSize += text.copy(m_first.data() + m_firstSize, text.size());
    m_ends.append(m_firstSize + (m_rest ? m_rest->size() : 0));
}

std::string_view SharedTexts::at(std::size_t index)
{
    const std::uint64_t start = index == 0 ? 0 : m_ends[index - 1];
    if (m_ends[index] <= m_firstSize)
        return {m_first.data() + start, m_ends[index] - start};
    m_read.resize(m_ends[index] - start);
    m_rest->readAt(start - m_firstSize, m_read);
    return asText(m_read);
}

QStringList Workbook::tableNames()
{
    QStringList shown;
    QStringList hidden;
    for (std::size_t sheet = 0; sheet < m_sheets.size(); ++sheet) {
        readCells(sheet, [&](const Cell &) {
            (m_sheets[sheet].hidden ? hidden : shown).append(m_sheets[sheet].name);
            return false;
        });
    }
    return shown.isEmpty() ? hidden : shown;
}

std::string_view Workbook::textOf(const Cell &cell)
{
    switch (cell.kind) {
    case Cell::Kind::Number: {
        const Display display =
            cell.style < m_styles.size() ? m_styles[cell.style] : Display::Number;
        return {m_spelled.data(), spell(cell.number, display, m_countsFrom1904, m_spelled.data())};
    }
    case Cell::Kind::Boolean:
        return cell.number != 0 ? "true" : "false";
    case Cell::Kind::SharedText:
        if (!(cell.number >= 0 && cell.number < double(m_texts.size())))
            fail(tr("A cell refers to a text that is not there."));
        return m_texts.at(std::size_t(cell.number));
    case Cell::Kind::Text:
        return cell.text;
    default:
        return {};
    }
}

void Workbook::fail(const QString &detail) const
{
    throw Error({.file = m_file}, tr("The workbook is damaged. %1").arg(detail),
                tr("Get it again, or open it in a spreadsheet program and save it anew."));
}

void Workbook::addStyle(std::uint32_t formatId)
{
    const auto defined = m_formats.find(formatId);
    m_styles.push_back(defined == m_formats.end() ? builtInDisplay(formatId) : defined->second);
}

} // namespace riffle::excel

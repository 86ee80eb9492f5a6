#include "formats/excel/xlsx_lists.h"

#include "core/arena.h"
#include "core/resources.h"
#include "core/wording.h"
#include "formats/excel/xml_reader.h"
#include "formats/values/words.h"

#include <charconv>

namespace riffle::excel {

namespace {

template<typename Number>
std::optional<Number> numberIn(std::string_view text)
{
    Number number{};
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
    return failure == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// Joins the runs of a formatted text, leaves out its phonetic guides, and decodes "_x000D_".
class RichText
{
public:
    void clear() { m_text.clear(); }
    void start(std::string_view element) { m_phonetic |= element == "rPh"; }
    void end(std::string_view element, std::string_view text)
    {
        if (element == "t" && !m_phonetic)
            append(text);
        m_phonetic &= element != "rPh";
    }
    void append(std::string_view text)
    {
        if (m_text.size() > 4 * MiB)
            throw Error({}, tr("A cell of the workbook holds more than 4 MiB of text."));
        if (text.find("_x") == std::string_view::npos)
            m_text += text;
        else
            m_text += unescaped(toQString(text)).toStdString();
    }
    std::string_view view() const { return m_text; }

private:
    static QString unescaped(const QString &text)
    {
        constexpr qsizetype escapeSize = 7;
        QString plain;
        for (qsizetype at = 0; at < text.size(); ++at) {
            const QStringView next = QStringView(text).mid(at, escapeSize);
            bool isEscape =
                next.size() == escapeSize && next.startsWith(u"_x") && next.endsWith(u'_');
            const ushort code = isEscape ? next.mid(2, 4).toUShort(&isEscape, 16) : 0;
            plain += isEscape ? QChar(code) : text[at];
            at += isEscape ? escapeSize - 1 : 0;
        }
        return plain;
    }

    std::string m_text;
    bool m_phonetic = false;
};

/// The texts in a piece of the list.
struct TextPiece
{
    RichText next;
    Arena arena;
    std::vector<std::string_view> texts;

    void end(std::string_view name, std::string_view content)
    {
        next.end(name, content);
        if (name == "si") {
            texts.push_back(arena.copy(next.view()));
            next.clear();
        }
    }

    void deliver(SharedTexts &all)
    {
        for (const std::string_view text : std::exchange(texts, {}))
            all.add(text);
        arena.clear();
    }
};

/// Rows that give no position follow the one before, which may lie in another piece.
struct RowNumbers
{
    std::uint32_t current = 0;
    std::uint32_t next = 0;
};

/// The cells in a piece of a sheet.
class SheetPiece
{
public:
    void start(const XmlElement &element)
    {
        if (element.name == "c") {
            startCell(element);
        } else if (element.name == "row") {
            m_entries.push_back({{.row = indexIn(element["r"])}, Entry::Is::Row});
            m_nextColumn = 0;
        } else {
            m_hasFormula |= element.name == "f";
            m_value.start(element.name);
        }
    }

    void end(std::string_view name, std::string_view text)
    {
        if (name == "v")
            m_value.append(text);
        else
            m_value.end(name, text);
        if (name == "c") {
            const bool filled = finishCell();
            m_entries.push_back({m_cell, filled ? Entry::Is::Cell : Entry::Is::Blank});
        }
    }

    bool deliver(RowNumbers &rows, const Workbook::TakeCell &take)
    {
        for (auto &[cell, is] : m_entries) {
            const std::uint32_t implied = is == Entry::Is::Row ? rows.next : rows.current;
            cell.row = rows.current = cell.row > 0 ? cell.row - 1 : implied;
            if (is == Entry::Is::Row)
                rows.next = rows.current + 1;
            else if (is == Entry::Is::Cell && !take(cell))
                return false;
        }
        m_entries.clear();
        m_arena.clear();
        return true;
    }

private:
    struct Entry
    {
        enum class Is : std::uint8_t { Row, Blank, Cell };

        Cell cell; ///< Its row counts from 1, and is 0 where it is not given.
        Is is;
    };

    void startCell(const XmlElement &element)
    {
        std::string_view position = element["r"];
        std::uint32_t column = 0;
        for (const char letter : takeWhile(position, isLetter).substr(0, 4))
            column = column * 26 + std::uint32_t((letter | 0x20) - 'a' + 1);
        m_cell = {.row = indexIn(position),
                  .column = column > 0 ? column - 1 : m_nextColumn,
                  .style = indexIn(element["s"])};
        m_nextColumn = m_cell.column + 1;
        m_type = element["t"];
        m_hasFormula = false;
        m_value.clear();
    }

    /// False for a cell that has a style and nothing else.
    bool finishCell()
    {
        using enum Cell::Kind;
        const std::string_view type = m_type;
        if (m_value.view().empty()) {
            m_cell.kind = Uncalculated;
            return m_hasFormula && type != "str";
        }
        m_cell.kind = type.empty() || type == "n" ? Number
                      : type == "s"               ? SharedText
                      : type == "b"               ? Boolean
                      : type == "e"               ? Error
                                                  : Text;
        if (m_cell.kind != Text && m_cell.kind != Error) {
            const std::optional<double> number = numberIn<double>(trimmed(m_value.view()));
            m_cell.number = number.value_or(0);
            m_cell.kind = number ? m_cell.kind : Text;
        }
        if (m_cell.kind == Text)
            m_cell.text = m_arena.copy(m_value.view());
        return true;
    }

    std::vector<Entry> m_entries;
    Arena m_arena;
    Cell m_cell;
    std::string m_type;
    RichText m_value;
    bool m_hasFormula = false;
    std::uint32_t m_nextColumn = 0;
};

} // namespace

std::uint32_t indexIn(std::string_view text)
{
    return numberIn<std::uint32_t>(text).value_or(0);
}

void readSharedTexts(Input &part, SharedTexts &texts, Job &job)
{
    readXmlList(part, job, "si", [&]() -> XmlHandlers {
        const auto piece = std::make_shared<TextPiece>();
        return {[piece](const XmlElement &element) { piece->next.start(element.name); },
                [piece](std::string_view name, std::string_view text) { piece->end(name, text); },
                [piece, &texts] {
                    piece->deliver(texts);
                    return true;
                }};
    });
}

void readSheetCells(Input &part, const Workbook::TakeCell &take, Job &job)
{
    RowNumbers rows;
    readXmlList(part, job, "row", [&]() -> XmlHandlers {
        const auto piece = std::make_shared<SheetPiece>();
        return {[piece](const XmlElement &element) { piece->start(element); },
                [piece](std::string_view name, std::string_view text) { piece->end(name, text); },
                [piece, &rows, &take] { return piece->deliver(rows, take); }};
    });
}

} // namespace riffle::excel

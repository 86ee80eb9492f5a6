#include "formats/excel/xlsx_workbook.h"

#include "core/resources.h"
#include "core/wording.h"
#include "formats/excel/xml_reader.h"
#include "formats/values/words.h"
#include "storage/archive.h"

#include <QDir>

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

std::uint32_t indexIn(std::string_view text)
{
    return numberIn<std::uint32_t>(text).value_or(0);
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

class XlsxWorkbook final : public Workbook
{
public:
    XlsxWorkbook(const std::shared_ptr<Input> &input, Job &job)
        : Workbook(input->displayName())
        , m_job(job)
        , m_archive(Archive::open(input, job))
    {
        if (!m_archive || !m_archive->member("xl/workbook.xml", job)) {
            throw Error({.file = m_file}, tr("This is no .xlsx workbook."),
                        tr("Open it in a spreadsheet program, and save it as .xlsx or CSV."));
        }
        listSheets(relationships());
    }

    void loadTextsAndStyles() override
    {
        RichText text;
        if (!m_textsPart.isEmpty()) {
            read(m_textsPart, {[&](const XmlElement &element) { text.start(element.name); },
                               [&](std::string_view name, std::string_view content) {
                                   text.end(name, content);
                                   if (name == "si") {
                                       m_texts.add(text.view());
                                       text.clear();
                                   }
                                   return true;
                               }});
        }
        bool inCellStyles = false;
        if (!m_stylesPart.isEmpty()) {
            read(m_stylesPart,
                 {[&](const XmlElement &element) {
                      inCellStyles |= element.name == "cellXfs";
                      if (element.name == "numFmt")
                          defineFormat(indexIn(element["numFmtId"]), element["formatCode"]);
                      else if (element.name == "xf" && inCellStyles)
                          addStyle(indexIn(element["numFmtId"]));
                  },
                  [](std::string_view name, std::string_view) { return name != "cellXfs"; }});
        }
    }

    void readCells(std::size_t sheet, const TakeCell &take) override
    {
        m_nextRow = 0;
        read(m_sheetParts[sheet], {[this](const XmlElement &element) { startInSheet(element); },
                                   [&](std::string_view name, std::string_view text) {
                                       if (name == "v")
                                           m_value.append(text);
                                       else
                                           m_value.end(name, text);
                                       return name != "c" || !finishCell() || take(m_cell);
                                   }});
    }

private:
    void read(const QString &part, const XmlHandlers &handlers)
    {
        const std::shared_ptr<Input> input = m_archive->member(part, m_job);
        if (!input)
            fail(tr("Its part %1 is missing.").arg(part));
        readXml(*input, m_job, handlers);
    }

    /// The worksheets' parts by id. Sheets that are charts have none.
    std::map<std::string, QString> relationships()
    {
        std::map<std::string, QString> worksheets;
        read("xl/_rels/workbook.xml.rels", {[&](const XmlElement &element) {
                 const QString target = toQString(element["Target"]);
                 const QString part =
                     target.startsWith(u'/') ? target.mid(1) : QDir::cleanPath("xl/" + target);
                 if (element["Type"].ends_with("/worksheet"))
                     worksheets[std::string(element["Id"])] = part;
                 else if (element["Type"].ends_with("/sharedStrings"))
                     m_textsPart = part;
                 else if (element["Type"].ends_with("/styles"))
                     m_stylesPart = part;
             }});
        return worksheets;
    }

    void listSheets(const std::map<std::string, QString> &parts)
    {
        read("xl/workbook.xml", {[&](const XmlElement &element) {
                 if (element.name == "workbookPr")
                     m_countsFrom1904 |=
                         element["date1904"] == "1" || element["date1904"] == "true";
                 const auto part = parts.find(std::string(element["id"]));
                 if (element.name == "sheet" && part != parts.end()) {
                     m_sheets.push_back(
                         {toQString(element["name"]), element["state"].ends_with("idden")});
                     m_sheetParts.push_back(part->second);
                 }
             }});
    }

    /// Rows and cells that give no position follow the one before.
    void startInSheet(const XmlElement &element)
    {
        if (element.name == "c") {
            std::string_view position = element["r"];
            std::uint32_t column = 0;
            for (const char letter : takeWhile(position, isLetter).substr(0, 4))
                column = column * 26 + std::uint32_t((letter | 0x20) - 'a' + 1);
            m_cell.column = column > 0 ? column - 1 : m_nextColumn;
            m_nextColumn = m_cell.column + 1;
            if (const std::uint32_t row = indexIn(position); row > 0)
                m_cell.row = row - 1;
            m_cell.style = indexIn(element["s"]);
            m_type = element["t"];
            m_hasFormula = false;
            m_value.clear();
        } else if (element.name == "row") {
            const std::uint32_t row = indexIn(element["r"]);
            m_cell.row = row > 0 ? row - 1 : m_nextRow;
            m_nextRow = m_cell.row + 1;
            m_nextColumn = 0;
        } else {
            m_hasFormula |= element.name == "f";
            m_value.start(element.name);
        }
    }

    /// False for a cell that has a style and nothing else.
    bool finishCell()
    {
        using enum Cell::Kind;
        m_cell.text = m_value.view();
        if (m_cell.text.empty()) {
            m_cell.kind = Uncalculated;
            return m_hasFormula && m_type != "str";
        }
        m_cell.kind = m_type.empty() || m_type == "n" ? Number
                      : m_type == "s"                 ? SharedText
                      : m_type == "b"                 ? Boolean
                      : m_type == "e"                 ? Error
                                                      : Text;
        if (m_cell.kind != Text && m_cell.kind != Error) {
            const std::optional<double> number = numberIn<double>(trimmed(m_cell.text));
            m_cell.number = number.value_or(0);
            m_cell.kind = number ? m_cell.kind : Text;
        }
        return true;
    }

    Job &m_job;
    std::shared_ptr<Archive> m_archive;
    std::vector<QString> m_sheetParts;
    QString m_textsPart;
    QString m_stylesPart;

    Cell m_cell;
    std::string m_type;
    RichText m_value;
    bool m_hasFormula = false;
    std::uint32_t m_nextRow = 0;
    std::uint32_t m_nextColumn = 0;
};

} // namespace

bool isXlsx(std::string_view head, const QString &fileName)
{
    constexpr std::size_t firstNameAt = 30;
    if (!head.starts_with("PK\x03\x04") || head.size() < firstNameAt)
        return false;
    const std::string_view name = head.substr(firstNameAt);
    const bool office = name.starts_with("[Content_Types].xml") || name.starts_with("_rels/")
                        || name.starts_with("docProps/") || name.starts_with("xl/worksheets/")
                        || name.starts_with("xl/workbook.");
    return fileName.endsWith(u".xlsx", Qt::CaseInsensitive)
           || (office && name.find("xl/work") != std::string_view::npos);
}

std::unique_ptr<Workbook> openXlsx(const std::shared_ptr<Input> &input, Job &job)
{
    return std::make_unique<XlsxWorkbook>(input, job);
}

} // namespace riffle::excel

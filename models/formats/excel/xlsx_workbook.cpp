#include "formats/excel/xlsx_workbook.h"

#include "core/wording.h"
#include "formats/excel/xlsx_lists.h"
#include "formats/excel/xml_reader.h"
#include "storage/archive.h"

#include <QDir>

namespace riffle::excel {

namespace {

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
        if (!m_textsPart.isEmpty())
            readSharedTexts(*partCalled(m_textsPart), m_texts, m_job);
        if (!m_stylesPart.isEmpty())
            loadStyles();
    }

    void readCells(std::size_t sheet, const TakeCell &take) override
    {
        readSheetCells(*partCalled(m_sheetParts[sheet]), take, m_job);
    }

private:
    std::shared_ptr<Input> partCalled(const QString &name)
    {
        std::shared_ptr<Input> input = m_archive->member(name, m_job);
        if (!input)
            fail(tr("Its part %1 is missing.").arg(name));
        return input;
    }

    void read(const QString &part, const XmlHandlers &handlers)
    {
        readXml(*partCalled(part), m_job, handlers);
    }

    /// What follows the cells' styles has number formats too, which are for other uses.
    void loadStyles()
    {
        bool inCellStyles = false;
        bool done = false;
        read(m_stylesPart,
             {[&](const XmlElement &element) {
                  inCellStyles |= element.name == "cellXfs";
                  if (element.name == "numFmt" && !done)
                      defineFormat(indexIn(element["numFmtId"]), element["formatCode"]);
                  else if (element.name == "xf" && inCellStyles && !done)
                      addStyle(indexIn(element["numFmtId"]));
              },
              [&](std::string_view name, std::string_view) { done |= name == "cellXfs"; },
              [&] { return !done; }});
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

    Job &m_job;
    std::shared_ptr<Archive> m_archive;
    std::vector<QString> m_sheetParts;
    QString m_textsPart;
    QString m_stylesPart;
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

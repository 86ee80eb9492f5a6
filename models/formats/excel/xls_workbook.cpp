#include "formats/excel/xls_workbook.h"

#include "core/error.h"
#include "core/resources.h"
#include "core/wording.h"
#include "formats/excel/compound_file.h"

#include <bit>

namespace riffle::excel {

namespace {

enum class Record : std::uint16_t {
    Formula = 0x06,
    End = 0x0A,
    DateMode = 0x22,
    Password = 0x2F,
    Continue = 0x3C,
    Sheet = 0x85,
    ShortNumbers = 0xBD,
    RichLabel = 0xD6,
    Style = 0xE0,
    SharedTexts = 0xFC,
    SharedLabel = 0xFD,
    Number = 0x203,
    Label = 0x204,
    BooleanOrError = 0x205,
    FormulaText = 0x207,
    ShortNumber = 0x27E,
    Format = 0x41E,
    Begin = 0x809,
};

/// A number in 30 bits: an integer or the top of a double, possibly times 100.
double shortNumber(std::uint32_t bits)
{
    const double number = bits & 2 ? double(std::int32_t(bits) >> 2)
                                   : std::bit_cast<double>(std::uint64_t(bits & ~3U) << 32);
    return bits & 1 ? number / 100 : number;
}

class XlsWorkbook final : public Workbook
{
public:
    XlsWorkbook(Input &input, Job &job)
        : Workbook(input.displayName())
        , m_job(job)
        , m_compound(input, job)
    {
        constexpr std::uint16_t excel97 = 0x600;
        if (m_compound.openStream(u"EncryptedPackage"))
            refusePassword();
        if (!m_compound.openStream(u"Workbook") || recordAt(0) != Record::Begin
            || take<std::uint16_t>() != excel97) {
            throw Error({.file = m_file}, tr("This is no workbook of Excel 97 or later."),
                        tr("Open it in a spreadsheet program, and save it as .xlsx or CSV."));
        }
        for (Record record; (record = nextRecord()) != Record::End;) {
            if (record == Record::Password)
                refusePassword();
            if (record == Record::Sheet)
                addSheet();
        }
    }

    void loadTextsAndStyles() override
    {
        for (Record record = recordAt(0); record != Record::End; record = nextRecord()) {
            if (record == Record::DateMode) {
                m_countsFrom1904 = take<std::uint16_t>() == 1;
            } else if (record == Record::Format) {
                const auto id = take<std::uint16_t>();
                defineFormat(id, takeText(take<std::uint16_t>()));
            } else if (record == Record::Style) {
                addStyle(take<std::uint32_t>() >> 16);
            } else if (record == Record::SharedTexts) {
                // Some writers count wrongly, so the records' end decides too.
                for (auto left = take<std::uint64_t>() >> 32; left > 0 && hasMore(); --left)
                    m_texts.add(takeText(take<std::uint16_t>()));
            }
        }
    }

    void readCells(std::size_t sheet, const TakeCell &takeCell) override
    {
        if (recordAt(m_sheetStarts[sheet]) != Record::Begin)
            fail(tr("A sheet is not where it should be."));
        // Charts lie inside their sheet, each with a beginning and an end of its own.
        for (int depth = 1; depth > 0;) {
            const Record record = nextRecord();
            depth += int(record == Record::Begin) - int(record == Record::End);
            if (depth == 1 && !readCellRecord(record, takeCell))
                return;
        }
    }

private:
    bool readCellRecord(Record record, const TakeCell &takeCell)
    {
        using Kind = Cell::Kind;
        switch (record) {
        case Record::Number:
            startCell(Kind::Number);
            m_cell.number = take<double>();
            break;
        case Record::ShortNumber:
        case Record::ShortNumbers:
            return readShortNumbers(takeCell);
        case Record::SharedLabel:
            startCell(Kind::SharedText);
            m_cell.number = take<std::uint32_t>();
            break;
        case Record::Label:
        case Record::RichLabel:
            startCell(Kind::Text);
            m_cell.text = takeText(take<std::uint16_t>());
            break;
        case Record::BooleanOrError:
            startCell(Kind::Boolean);
            m_cell.number = take<std::uint8_t>();
            m_cell.kind = take<std::uint8_t>() ? Kind::Error : Kind::Boolean;
            break;
        case Record::Formula:
            return !readFormulaResult() || takeCell(m_cell);
        case Record::FormulaText:
            m_cell.kind = Kind::Text;
            m_cell.text = takeText(take<std::uint16_t>());
            break;
        default:
            return true;
        }
        return takeCell(m_cell);
    }

    void startCell(Cell::Kind kind)
    {
        m_cell.kind = kind;
        const auto [row, column, style] = take<std::array<std::uint16_t, 3>>();
        m_cell.row = row;
        m_cell.column = column;
        m_cell.style = style;
    }

    bool readShortNumbers(const TakeCell &takeCell)
    {
        constexpr std::size_t bytesEach = 6;
        for (startCell(Cell::Kind::Number);; ++m_cell.column) {
            m_cell.number = shortNumber(take<std::uint32_t>());
            if (!takeCell(m_cell))
                return false;
            if (m_recordEnd - m_position < bytesEach)
                return true;
            m_cell.style = take<std::uint16_t>();
        }
    }

    /// False when the result is empty, or is text, which has a record of its own.
    bool readFormulaResult()
    {
        constexpr std::uint8_t boolean = 1;
        constexpr std::uint8_t error = 2;
        startCell(Cell::Kind::Number);
        const auto bits = take<std::uint64_t>();
        m_cell.number = std::bit_cast<double>(bits);
        if (bits >> 48 != 0xFFFF)
            return true;
        const auto type = std::uint8_t(bits);
        m_cell.kind = type == boolean ? Cell::Kind::Boolean : Cell::Kind::Error;
        m_cell.number = std::uint8_t(bits >> 16);
        return type == boolean || type == error;
    }

    void addSheet()
    {
        const auto start = take<std::uint32_t>();
        const bool hidden = (take<std::uint8_t>() & 3) != 0;
        const bool isWorksheet = take<std::uint8_t>() == 0;
        if (isWorksheet) {
            m_sheets.push_back({toQString(takeText(take<std::uint8_t>())), hidden});
            m_sheetStarts.push_back(start);
        }
    }

    Record recordAt(std::uint64_t offset)
    {
        const auto typeAndSize = valueAt<std::array<std::uint16_t, 2>>(offset);
        m_position = offset + sizeof typeAndSize;
        m_recordEnd = m_position + typeAndSize[1];
        return Record(typeAndSize[0]);
    }
    Record nextRecord() { return recordAt(m_recordEnd); }

    /// Whether the record has more bytes, here or in a continuation, which this then moves to.
    bool hasMore()
    {
        const std::uint64_t end = m_recordEnd;
        if (m_position < end || nextRecord() == Record::Continue)
            return true;
        m_position = m_recordEnd = end;
        return false;
    }

    template<typename Value>
    Value take()
    {
        if (m_recordEnd - m_position < sizeof(Value)
            && (!hasMore() || m_recordEnd - m_position < sizeof(Value)))
            failShort();
        return valueAt<Value>(std::exchange(m_position, m_position + sizeof(Value)));
    }

    template<typename Value>
    Value valueAt(std::uint64_t offset)
    {
        if (offset < m_pieceStart || offset + sizeof(Value) > m_pieceStart + m_piece.size())
            readPiece(offset, sizeof(Value));
        Value value{};
        std::memcpy(&value, &m_piece[offset - m_pieceStart], sizeof value);
        return value;
    }

    void readPiece(std::uint64_t offset, std::size_t fewest)
    {
        m_job.checkpoint();
        m_job.report(offset, m_compound.size());
        const std::uint64_t rest = m_compound.size() - std::min(offset, m_compound.size());
        m_piece.resize(std::clamp<std::uint64_t>(rest, fewest, 16 * KiB));
        m_compound.read(m_pieceStart = offset, m_piece);
    }

    [[noreturn]] void failShort() const { fail(tr("A record ends too early.")); }

    /// Valid until the next call. Each continuation says anew how wide its characters are.
    std::string_view takeText(std::size_t length)
    {
        const auto flags = take<std::uint8_t>();
        std::uint64_t formatting = flags & 8 ? 4U * take<std::uint16_t>() : 0;
        formatting += flags & 4 ? take<std::uint32_t>() : 0;
        QString text;
        for (bool wide = flags & 1; std::size_t(text.size()) < length;) {
            if (m_position == m_recordEnd)
                wide = take<std::uint8_t>() & 1;
            else
                text += QChar(wide ? take<char16_t>() : char16_t(take<std::uint8_t>()));
        }
        for (; formatting > 0; --formatting)
            take<std::uint8_t>();
        return m_text = text.toStdString();
    }

    [[noreturn]] void refusePassword() const
    {
        throw Error({.file = m_file}, tr("The workbook is encrypted."),
                    tr("Open it in a spreadsheet program, and save a copy without a password."));
    }

    Job &m_job;
    CompoundFile m_compound;
    std::vector<std::uint32_t> m_sheetStarts;
    Bytes m_piece; ///< Of the workbook's stream.
    std::uint64_t m_pieceStart = 0;
    std::uint64_t m_position = 0;
    Cell m_cell;
    std::uint64_t m_recordEnd = 0;
    std::string m_text;
};

} // namespace

bool isXls(std::string_view head, const QString &fileName)
{
    using namespace std::string_view_literals;
    constexpr std::string_view workbookStart = "\x09\x08\x10\x00\x00\x06\x05\x00"sv;
    return head.starts_with(compoundFileMagic)
           && (fileName.contains(u".xls", Qt::CaseInsensitive)
               || head.find(workbookStart) != std::string_view::npos);
}

std::unique_ptr<Workbook> openXls(const std::shared_ptr<Input> &input, Job &job)
{
    return std::make_unique<XlsWorkbook>(*input, job);
}

} // namespace riffle::excel

#pragma once

#include "core/buffer.h"
#include "core/resources.h"
#include "formats/excel/number_format.h"
#include "storage/spill_file.h"
#include "storage/system/pages.h"

#include <QStringList>

#include <functional>
#include <map>

namespace riffle::excel {

/// A cell that holds something.
struct Cell
{
    /// An Uncalculated cell has a formula that was saved without its result.
    enum class Kind : std::uint8_t { Number, Boolean, Text, SharedText, Error, Uncalculated };

    std::uint32_t row = 0; ///< From 0, like the column.
    std::uint32_t column = 0;
    Kind kind = Kind::Number;
    double number = 0; ///< Also a boolean's value and a shared text's index.
    std::uint32_t style = 0;
    std::string_view text{};
};

/// The texts that cells refer to by number. All but the first few megabytes are kept on disk.
class SharedTexts
{
public:
    void add(std::string_view text);
    std::size_t size() const { return m_ends.size(); }
    /// Valid until the next call.
    std::string_view at(std::size_t index);

private:
    static constexpr std::size_t mostInMemory = 16 * MiB;

    Buffer<std::uint64_t> m_ends;
    Pages m_first{mostInMemory};
    std::size_t m_firstSize = 0;
    std::optional<SpillFile> m_rest;
    Bytes m_read;
};

/// What the two kinds of workbook have in common. It serves one job.
class Workbook
{
public:
    struct Sheet
    {
        QString name;
        bool hidden = false;
    };
    /// Returns whether to go on.
    using TakeCell = std::function<bool(const Cell &)>;

    explicit Workbook(QString file)
        : m_file(std::move(file))
    {
    }
    virtual ~Workbook() = default;

    const std::vector<Sheet> &sheets() const { return m_sheets; }
    /// The sheets that are neither empty nor hidden; the hidden ones if there are no others.
    QStringList tableNames();

    /// Row by row.
    virtual void readCells(std::size_t sheet, const TakeCell &take) = 0;
    /// To be called once before textOf().
    virtual void loadTextsAndStyles() = 0;
    /// A cell's value in its standard spelling, valid until the next call.
    std::string_view textOf(const Cell &cell);

protected:
    [[noreturn]] void fail(const QString &detail) const;
    void defineFormat(std::uint32_t id, std::string_view code) { m_formats[id] = displayOf(code); }
    void addStyle(std::uint32_t formatId);

    const QString m_file;
    std::vector<Sheet> m_sheets;
    SharedTexts m_texts;
    bool m_countsFrom1904 = false;

private:
    std::map<std::uint32_t, Display> m_formats;
    std::vector<Display> m_styles;
    std::array<char, 64> m_spelled{};
};

} // namespace riffle::excel

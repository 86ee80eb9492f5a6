#include "formats/excel/sheet_source.h"

#include "core/wording.h"
#include "formats/csv/csv_source.h"
#include "formats/excel/sheet_text.h"

namespace riffle::excel {

namespace {

/// The dialect of a sheet's text, which is none of the user's business.
ReadOptions inSheetDialect(ReadOptions options)
{
    options.encoding.clear();
    options.delimiter = ',';
    options.quote = '"';
    options.backslashEscapes = false;
    options.decimalMark = '.';
    options.follow = false;
    return options;
}

class SheetSource final : public Source
{
public:
    SheetSource(std::shared_ptr<Source> text, QString format, QList<Note> notes)
        : m_text(std::move(text))
        , m_format(std::move(format))
        , m_notes(std::move(notes))
    {
    }

    QString format() const override { return m_format; }
    QList<Note> notes() const override { return m_notes + m_text->notes(); }
    QJsonObject detectedOptions() const override
    {
        QJsonObject detected = m_text->detectedOptions();
        for (const QString &key : inSheetDialect({}).toJson().keys())
            detected.remove(key);
        return detected;
    }

    QString name() const override { return m_text->name(); }
    std::shared_ptr<const Schema> schema() const override { return m_text->schema(); }
    void settle(Job &job) override { m_text->settle(job); }
    void scan(Job &job, const Scan &scan, const Visitor &visit) override
    {
        m_text->scan(job, scan, visit);
    }
    std::optional<std::uint64_t> rowCount() const override { return m_text->rowCount(); }
    std::uint64_t reachableRows() const override { return m_text->reachableRows(); }
    std::uint64_t estimatedBytes() const override { return m_text->estimatedBytes(); }
    std::unique_ptr<Batch> unpack(Records records) const override
    {
        return m_text->unpack(records);
    }
    QByteArray fingerprint() const override { return m_text->fingerprint(); }

private:
    std::shared_ptr<Source> m_text;
    QString m_format;
    QList<Note> m_notes;
};

std::size_t sheetCalled(const Workbook &workbook, const QString &name, const QString &file)
{
    if (name.isEmpty())
        throw Error({.file = file}, tr("All the sheets of the workbook are empty."));
    QStringList names;
    for (const Workbook::Sheet &sheet : workbook.sheets())
        names.append(sheet.name);
    const qsizetype sheet = names.indexOf(name);
    if (sheet < 0) {
        throw Error::wrongCall(tr("%1 has no sheet “%2”.").arg(file, name),
                               tr("Its sheets are %1.").arg(names.join(u", ")));
    }
    return std::size_t(sheet);
}

/// The sheet's columns that hold titles and footnotes alone: in the table they have no name and no
/// value.
std::set<std::uint32_t> marginsOf(Source &table, const SheetText &text, Job &job)
{
    const std::shared_ptr<const Schema> schema = table.schema();
    std::map<std::size_t, std::uint32_t> margins = text.sparseColumns;
    std::erase_if(margins, [&](const auto &column) {
        const std::size_t place = column.first;
        return place >= schema->size()
               || (*schema)[place].name != QStringLiteral("column%1").arg(place + 1);
    });
    if (margins.empty())
        return {};
    std::set<std::size_t> filled;
    withRestart([&] {
        table.scan(job, {}, [&](const Batch &batch, std::size_t) -> Commit {
            Column scratch;
            std::vector<std::size_t> places;
            for (const auto &[place, column] : margins) {
                if (const Column &cells = batch.texts(place, scratch);
                    !std::ranges::all_of(cells.texts, &std::string_view::empty))
                    places.push_back(place);
            }
            return [&filled, places] { filled.insert(places.begin(), places.end()); };
        });
    });
    std::set<std::uint32_t> empty;
    for (const auto &[place, column] : margins) {
        if (!filled.contains(place))
            empty.insert(column);
    }
    return empty.size() < schema->size() ? empty : std::set<std::uint32_t>();
}

} // namespace

std::shared_ptr<Source> openSheet(Workbook &workbook, const std::shared_ptr<Input> &file,
                                  const QString &format, const ReadOptions &options, Job &job)
{
    const std::size_t sheet = sheetCalled(workbook, options.member, file->displayName());
    Origin origin = Origin::derivedFrom(file, options.member.toUtf8());
    origin.displayName += " › " + options.member;
    origin.sibling = {};
    if (workbook.tableNames().size() > 1)
        origin.fileName = options.member;
    workbook.loadTextsAndStyles();
    SheetText text = textOfSheet(workbook, sheet, {}, origin);
    std::shared_ptr<Source> table = csv::open(text.input, inSheetDialect(options), job);
    if (const std::set<std::uint32_t> margins = marginsOf(*table, text, job); !margins.empty()) {
        text = textOfSheet(workbook, sheet, margins, origin);
        table = csv::open(text.input, inSheetDialect(options), job);
    }
    return std::make_shared<SheetSource>(std::move(table), format, std::move(text.notes));
}

} // namespace riffle::excel

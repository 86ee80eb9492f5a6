#include "formats/opening/file_kind.h"

#include "formats/opening/manifest.h"
#include "storage/archive.h"
#include "storage/compression/codec.h"
#include "storage/decoded_input.h"
#include "storage/open_input.h"

#include <QRegularExpression>
#include <QSet>

namespace riffle {

namespace {

using Kind = SourceMember::Kind;

std::optional<Kind> kindByName(const QString &path)
{
    static const QStringList tables =
        QStringLiteral("csv tsv data test train zip tar 7z rar npz").split(u' ');
    static const QStringList documents = QStringLiteral("names md rst info cff bib").split(u' ');
    static const QStringList others =
        QStringLiteral("pdf doc docx odt rtf ppt pptx htm html xml yml yaml toml ini png jpg jpeg "
                       "gif bmp tif tiff svg webp wav mp3 mp4 avi py ipynb r m c h cpp java js sh "
                       "sql exe dll jar md5 sha256 crc")
            .split(u' ');
    static const QRegularExpression documentName(QStringLiteral(
        "^(read[-_ "
        "]?me.*|(licen[cs]e|copying|copyright|citation|changelog|authors)(\\.txt)?|index)$"));

    const QString name = withoutCompressionEnding(path).section(u'/', -1).toLower();
    const QString ending = name.contains(u'.') ? name.section(u'.', -1) : QString();
    const auto hasEnding = [&](const Format &format) { return format.endings.contains(ending); };
    // Beside parts, Spark leaves marks such as _SUCCESS and _metadata.
    const bool isMark = name == manifestName || name == fittedRecipeName
                        || (name.startsWith(u'_') && ending.isEmpty());
    if (name.startsWith(u'.') || isMark || others.contains(ending))
        return Kind::Other;
    if (tables.contains(ending))
        return Kind::Table;
    if (documents.contains(ending) || documentName.match(name).hasMatch())
        return Kind::Documentation;
    if (ending != u"txt" && std::ranges::any_of(formats(), hasEnding))
        return Kind::Table;
    return std::nullopt;
}

/// Prose is mostly letters, and its lines do not agree on a number of fields.
bool isProse(const QByteArray &head)
{
    QByteArrayList lines = QByteArray(head).replace('\r', '\n').split('\n');
    lines.removeIf([](const QByteArray &line) { return line.trimmed().isEmpty(); });
    const auto agree = [&](const auto &separatorsIn, qsizetype fewest) {
        QHash<qsizetype, qsizetype> linesWith;
        return std::ranges::any_of(lines, [&](const QByteArray &line) {
            const qsizetype count = separatorsIn(line);
            return count >= fewest && ++linesWith[count] * 3 > lines.size() * 2;
        });
    };
    for (const char separator : {',', ';', '\t', '|'}) {
        if (agree([=](const QByteArray &line) { return line.count(separator); }, 1))
            return false;
    }
    if (lines.size() > 1
        && agree([](const QByteArray &line) { return line.simplified().count(' '); }, 0))
        return false;
    const auto digits = std::ranges::count_if(head, [](char c) { return c >= '0' && c <= '9'; });
    return digits * 8 < head.size();
}

Kind kindOfFile(const QString &path, Job &job, const std::function<std::shared_ptr<Input>()> &open)
{
    if (const std::optional<Kind> kind = kindByName(path))
        return *kind;
    try {
        const std::shared_ptr<Input> input = open();
        const Content content = contentOf(*input, job);
        if (!content.format || content.format->name != u"csv")
            return Kind::Table;
        const QByteArray head = readHead(*asUtf8(input, {}, job), job, 8 * KiB);
        if (head.isEmpty() || (head.contains('\0') && !input->fileName().endsWith(u".txt")))
            return Kind::Other;
        return isProse(head) ? Kind::Documentation : Kind::Table;
    } catch (const Error &) {
        // Passing it over could lose rows; opening it reports the fault.
        return Kind::Table;
    }
}

} // namespace

Content contentOf(Input &input, Job &job)
{
    const std::string head = readHead(input, job, 64 * KiB).toStdString();
    const bool isArchive = Archive::recognises(head);
    for (const Format &format : formats()) {
        // A workbook is a zip, and claims it by having members of its own.
        if (format.recognises && (!isArchive || format.members)
            && format.recognises(head, input.fileName()))
            return {.format = &format};
    }
    return {.isArchive = isArchive};
}

void classifyFiles(QList<SourceMember> &files, Job &job,
                   const std::function<std::shared_ptr<Input>(const QString &)> &open)
{
    static const QRegularExpression digits(QStringLiteral("[0-9]+"));
    const auto seriesOf = [](const SourceMember &file) {
        return QString(file.name).replace(digits, "0");
    };
    QSet<QString> seriesOfTables;
    for (SourceMember &file : files) {
        job.checkpoint();
        file.kind = kindOfFile(file.name, job, [&] { return open(file.name); });
        if (file.kind == Kind::Table)
            seriesOfTables << seriesOf(file);
    }
    // part2.txt beside the table part1.txt is one too, however much it reads like prose.
    for (SourceMember &file : files) {
        if (file.kind == Kind::Documentation && seriesOfTables.contains(seriesOf(file)))
            file.kind = Kind::Table;
    }
}

} // namespace riffle

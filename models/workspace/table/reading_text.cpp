#include "workspace/table/reading_text.h"

#include "core/wording.h"
#include "formats/format.h"
#include "storage/compression/codec.h"

#include <QFile>
#include <QFileInfo>
#include <QStringConverter>

namespace riffle {

namespace {

/// UTF-8, unless a byte order mark says otherwise. Empty where the mark is not at hand.
QString markedEncoding(const Dataset &dataset)
{
    QFile file(dataset.spec().paths.value(0));
    const bool packed = dataset.input().source()->name().contains(u'›')
                        || withoutCompressionEnding(file.fileName()) != file.fileName();
    if (packed || !QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    return QStringConverter::nameForEncoding(
        QStringConverter::encodingForData(file.read(4)).value_or(QStringConverter::Utf8));
}

} // namespace

QString describeReading(const Dataset &dataset)
{
    const auto &source = dataset.input().source();
    if (!source)
        return tr("The file is not open.");
    const QJsonObject detected = source->detectedOptions();
    const auto format = std::ranges::find(formats(), source->format(), &Format::name);
    QString title = format == formats().end() ? source->format() : format->title;
    if (!detected.contains(u"header"))
        return title;

    const ReadOptions read = ReadOptions::fromJson(detected);
    const bool isText = read.quote.has_value();
    QStringList parts{!isText ? title
                      : read.delimiter
                          ? tr("Text, %1 delimiter").arg(delimiterName(*read.delimiter))
                          : tr("Text, one column"),
                      read.header == true ? tr("header row") : tr("no header")};
    const QString encoding = read.encoding.isEmpty() ? markedEncoding(dataset) : read.encoding;
    if (isText && !encoding.isEmpty())
        parts << encoding;
    if (read.skip > 0U)
        parts << tr("%1 skipped").arg(counted(*read.skip, tr("line"), tr("lines")));
    if (read.decimalMark == ',')
        parts << tr("decimal comma");
    if (read.dateOrder)
        parts << (read.dateOrder == DateOrder::DayFirst ? tr("day first") : tr("month first"));
    if (!read.missing.isEmpty())
        parts << tr("missing: %1").arg(read.missing.join(u' '));
    return parts.join(u"  ·  ");
}

} // namespace riffle

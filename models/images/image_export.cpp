#include "images/image_export.h"

#include "core/wording.h"
#include "images/png_encoder.h"
#include "storage/output_file.h"
#include "storage/staging.h"

#include <QCryptographicHash>

#include <cmath>

namespace riffle {

namespace {

/// The most pixels along a side of a contact sheet: viewers refuse more.
constexpr std::size_t longestSheetSide = 32'000;
constexpr std::size_t sheetGap = 2;
constexpr std::uint8_t sheetGray = 128;

Error noImagesChosen(const ImageSet &set)
{
    return {{.file = set.source->name()},
            tr("None of its images is among those asked for."),
            tr("Check the class, and the number of the first image.")};
}

/// Different labels give different names, and none leaves its folder.
QString labelAsFileName(const ImageSet &set, const QString &label)
{
    constexpr qsizetype longest = 48;
    if (label.isEmpty())
        return QStringLiteral("unlabelled");
    QString name;
    for (const QChar c : label) {
        const bool unsafe =
            c < u' ' || QStringView(u"/\\:*?\"<>|%").contains(c) || (c == u'.' && name.isEmpty());
        name += unsafe ? QString::asprintf("%%%02X", c.unicode()) : QString(c);
    }
    if (name.size() > longest) {
        const QByteArray hash =
            QCryptographicHash::hash(label.toUtf8(), QCryptographicHash::Sha256);
        name =
            name.left(longest - name[longest - 1].isHighSurrogate()) + u'~' + hash.toHex().left(12);
    }
    const QString known = set.classNames.value(label).replace(u'/', u'-').replace(u' ', u'-');
    return known.isEmpty() || known == label ? name : name + u'_' + known;
}

std::uint64_t writeImageFiles(const ImageSet &set, const ImageExport &request, Job &job)
{
    const bool inClasses = request.form == ImageExport::Form::ClassFolders;
    if (inClasses && !set.label) {
        throw Error::wrongCall(tr("These images have no labels to make folders from."),
                               tr("Choose the label column, or the label file."));
    }
    const ColourMap map = colourMapNamed(request.colourMap);
    const bool gray = request.colourMap == colourMapNames().front();
    const auto digits = int(QString::number(set.source->rowCount().value_or(999'999)).size());
    Staging staging(request.path);
    QStringList files;
    scanImages(set, request.choice, job, [&](const Image &image) {
        Picture picture = pictureOf(image.values, set.shape(), set.range);
        const QString label = set.label ? labelAsFileName(set, image.label) : QString();
        QString name = QString::number(image.row).rightJustified(digits, u'0');
        if (set.label)
            name = inClasses ? label + u'/' + name : name + u'_' + label;
        return [&, file = QString(name + ".png"),
                png = pngOf(gray ? picture : coloured(std::move(picture), map))] {
            requireNotAnInput(request.path + u'/' + file, request.inputs);
            staging.requireRoomFor(file, request.overwrite);
            staging.create(file).write(png);
            files << file;
        };
    });
    if (files.isEmpty())
        throw noImagesChosen(set);
    File::syncDiskOf(staging.folder().path());
    staging.commit(files, {}, request.overwrite);
    return std::uint64_t(files.size());
}

/// Images in a grid that is about square, encoded a line of images at a time.
class ContactSheet
{
public:
    ContactSheet(const ImageShape &image, std::uint64_t count, OutputFile &file)
        : m_cell{image.height + sheetGap, image.width + sheetGap, 3}
        , m_columns(std::min(count,
                             std::uint64_t(std::ceil(std::sqrt(double(count) * double(m_cell.height)
                                                               / double(m_cell.width))))))
        , m_sheet{(count + m_columns - 1) / m_columns * m_cell.height + sheetGap,
                  m_columns * m_cell.width + sheetGap, 3}
        , m_memory(0, m_cell.height * lineBytes())
        , m_encoder(m_sheet, [&file](std::string_view bytes) { file.write(bytes); })
    {
        if (std::max(m_sheet.height, m_sheet.width) > longestSheetSide
            || m_memory.bytes() < m_cell.height * lineBytes()) {
            throw Error::wrongCall(
                tr("A contact sheet of %1 images would be too large: %2 pixels.")
                    .arg(grouped(count), ImageShape{m_sheet.height, m_sheet.width}.toString()),
                tr("Choose fewer images, or save them as files."));
        }
        m_strip.assign(m_cell.height * lineBytes(), sheetGray);
    }

    void add(const Picture &picture)
    {
        const std::size_t bytes = picture.shape.width * 3;
        const std::size_t left = (m_filled * m_cell.width + sheetGap) * 3;
        for (std::size_t y = 0; y < picture.shape.height; ++y)
            std::memcpy(&m_strip[(y + sheetGap) * lineBytes() + left], &picture.bytes[y * bytes],
                        bytes);
        if (++m_filled == m_columns)
            endStrip();
    }

    void finish()
    {
        if (m_filled > 0)
            endStrip();
        m_encoder.addLines(std::span(m_strip).first(sheetGap * lineBytes()));
        m_encoder.finish();
    }

private:
    std::size_t lineBytes() const { return m_sheet.width * m_sheet.channels; }

    void endStrip()
    {
        m_encoder.addLines(m_strip);
        std::ranges::fill(m_strip, sheetGray);
        m_filled = 0;
    }

    ImageShape m_cell;
    std::size_t m_columns;
    ImageShape m_sheet;
    Reservation m_memory;
    PngEncoder m_encoder;
    std::vector<std::uint8_t> m_strip;
    std::size_t m_filled = 0;
};

std::uint64_t writeContactSheet(const ImageSet &set, const ImageExport &request, Job &job)
{
    const ColourMap map = colourMapNamed(request.colourMap);
    requireNotAnInput(request.path, request.inputs);
    OutputFile file(request.path, request.overwrite);
    std::uint64_t count = 0;
    scanImages(set, request.choice, job, [&](const Image &) { return [&] { ++count; }; });
    if (count == 0)
        throw noImagesChosen(set);

    ContactSheet sheet(set.shape(), count, file);
    scanImages(set, request.choice, job, [&](const Image &image) {
        return [&, picture = coloured(pictureOf(image.values, set.shape(), set.range), map)] {
            sheet.add(picture);
        };
    });
    sheet.finish();
    file.commit();
    return count;
}

} // namespace

std::uint64_t exportImages(const ImageSet &set, const ImageExport &request, Job &job)
{
    job.beginStage(tr("Saving images"));
    if (request.choice.label && !set.label) {
        throw Error::wrongCall(tr("These images have no labels to choose a class by."),
                               tr("Choose the label column, or the label file."));
    }
    return withRestart([&] {
        return request.form == ImageExport::Form::ContactSheet
                   ? writeContactSheet(set, request, job)
                   : writeImageFiles(set, request, job);
    });
}

} // namespace riffle

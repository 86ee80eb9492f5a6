#include "cli/command.h"
#include "cli/frame/console.h"
#include "cli/frame/reading.h"
#include "core/wording.h"
#include "images/colour_map.h"
#include "images/image_export.h"

namespace riffle::cli {

namespace {

/// "3,10-19"
std::vector<Span> spansListed(const QString &text)
{
    std::vector<Span> spans;
    for (const QString &part : text.split(u',')) {
        const std::uint64_t first = wholeNumber("--only", part.section(u'-', 0, 0));
        const std::uint64_t last =
            part.contains(u'-') ? wholeNumber("--only", part.section(u'-', 1)) : first;
        if (last + 1 <= first || (!spans.empty() && first < spans.back().until))
            throw Error::wrongCall(tr("--only takes a rising list, such as 3,10-19."));
        spans.push_back({first, last + 1});
    }
    return spans;
}

class Images final : public Command
{
public:
    void declare(Arguments &arguments) override
    {
        declareChoice(arguments);
        declareLook(arguments);
        m_reading.declare(arguments);
    }

    void run(Job &job) override
    {
        if (m_request.path.endsWith(u".png", Qt::CaseInsensitive)) {
            if (m_request.form == ImageExport::Form::ClassFolders)
                throw Error::wrongCall(tr("--by-class makes folders, not a contact sheet."));
            m_request.form = ImageExport::Form::ContactSheet;
        }
        const Span range{m_from, m_from + std::min(m_count, UINT64_MAX - m_from)};
        if (!m_only.isEmpty() && range != Span())
            throw Error::wrongCall(tr("--only excludes --from and --count."));
        m_request.choice.spans = m_only.isEmpty() ? std::vector{range} : spansListed(m_only);
        m_request.inputs = filesOf(m_reading.spec());
        const ImageSet set = findImages(m_reading.open(job), m_options, job);
        const std::uint64_t count = exportImages(set, m_request, job);
        m_reading.report(*set.source);
        if (json) {
            printJson(QJsonObject{{"output", m_request.path},
                                  {"images", qint64(count)},
                                  {"height", qint64(set.shape().height)},
                                  {"width", qint64(set.shape().width)}});
        } else {
            printLine(tr("Wrote %1 of %2 to %3.")
                          .arg(counted(count, tr("image"), tr("images")), set.stored.toString(),
                               printable(m_request.path)));
        }
    }

private:
    void declareChoice(Arguments &arguments)
    {
        arguments.required("-o,--output", "FOLDER", m_request.path,
                           tr("Where the files go; a name ending in .png gets one contact sheet"));
        arguments.flag("--force", m_request.overwrite, tr("Replace files that exist"));
        arguments.flag(
            "--by-class", [this] { m_request.form = ImageExport::Form::ClassFolders; },
            tr("Make one folder for each class"));
        arguments.option("--from", "N", m_from, tr("The first image, counted from 0"));
        arguments.option("--count", "N", m_count, tr("How many images; all by default"));
        arguments.option("--only", "LIST", m_only, tr("Instead of those two, as in 3,10-19"));
        arguments.option(
            "--class", "LABEL", [this](const QString &label) { m_request.choice.label = label; },
            tr("Take, and count, only the images with this label"));
    }

    void declareLook(Arguments &arguments)
    {
        const auto takeShape = [this](const QString &text) {
            m_options.shape = parseImageShape(text);
        };
        arguments.option("--colormap", "NAME", m_request.colourMap, colourMapNames().join(u", "));
        arguments.option("--shape", "HxW", takeShape, tr("As in 28x28, 32x32x3 or 3x32x32"));
        arguments.flag(
            "--transpose", [this] { m_options.transposed = true; },
            tr("Swap lines and columns, as is done for EMNIST"));
        arguments.flag(
            "--no-transpose", [this] { m_options.transposed = false; }, tr("Never swap them"));
        arguments.option("--column", "COL", m_options.column, tr("The tensor column to draw"));
        arguments.option("--label", "COL", m_options.label, tr("The column with the labels"));
    }

    Reading m_reading;
    ImageOptions m_options;
    ImageExport m_request;
    QString m_only;
    std::uint64_t m_from = 0;
    std::uint64_t m_count = UINT64_MAX;
};

} // namespace

std::unique_ptr<Command> imagesCommand()
{
    return std::make_unique<Images>();
}

} // namespace riffle::cli

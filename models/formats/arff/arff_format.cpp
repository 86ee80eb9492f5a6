#include "formats/arff/arff_format.h"

#include "core/wording.h"
#include "formats/arff/arff_writer.h"
#include "formats/arff/row_parser.h"
#include "formats/declared/column_options.h"
#include "formats/declared/line_source.h"
#include "storage/decoded_input.h"

namespace riffle {

namespace {

class ArffSource final : public LineSource
{
public:
    ArffSource(const std::shared_ptr<Input> &input, const ReadOptions &options,
               const LineLayout &layout, arff::Header header, Job &job)
        : LineSource(input, options, layout)
        , m_header(std::move(header))
    {
        guessFromFirstRows(job, m_header.weights() + 1);
    }

    QString format() const override { return QStringLiteral("arff"); }

    QList<Note> notes() const override
    {
        QList<Note> all = m_header.notes + LineSource::notes();
        const auto columns = schema();
        for (std::size_t i = 0; i < m_header.attributes.size(); ++i) {
            if (m_header.attributes[i].isNumber() && !isNumeric((*columns)[i].type))
                all << Note{tr("Column “%1” is read as text, to keep all the digits of its largest "
                               "integers.")
                                .arg((*columns)[i].name)};
        }
        if (columns->weight)
            all << Note{tr("The rows have weights, which are in the column “%1”.")
                            .arg(columns->fields.back().name)};
        return all;
    }

private:
    Schema schemaFor(const Evidence &evidence) const override
    {
        return m_header.schemaFor(evidence);
    }

    std::unique_ptr<LineParser> makeParser(const Guess &guess) const override
    {
        return std::make_unique<arff::RowParser>(m_header, guess.schema);
    }

    const arff::Header m_header;
};

std::shared_ptr<Source> openArff(const std::shared_ptr<Input> &input, const ReadOptions &options,
                                 Job &job)
{
    const std::shared_ptr<Input> text = asUtf8(input, options.encoding, job);
    HeaderLines lines(*text, job);
    arff::Header header(lines);
    const LineLayout layout = lines.layoutOfRest(header.attributes.size());
    return withColumnOptions(
        std::make_shared<ArffSource>(text, options, layout, std::move(header), job), options);
}

} // namespace

Format arffFormat()
{
    return {.name = QStringLiteral("arff"),
            .title = tr("ARFF (Weka)"),
            .endings = {QStringLiteral("arff")},
            .compressible = true,
            .recognises = arff::startsWithHeader,
            .open = openArff,
            .write = arff::write};
}

} // namespace riffle

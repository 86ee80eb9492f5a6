#include "formats/avro/json/json_transcoder.h"
#include "formats/avro/read/avro_sources.h"
#include "formats/avro/read/record_decoder.h"
#include "formats/declared/header_lines.h"
#include "formats/declared/line_source.h"
#include "formats/values/words.h"
#include "storage/decoded_input.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace riffle::avro {

namespace {

class JsonRecordParser final : public LineParser
{
public:
    JsonRecordParser(const DataType &root, const Evidence &known)
        : m_root(root)
        , m_decoder(std::make_shared<RecordLayout>(root, known))
    {
    }

    void parse(std::string_view text) override
    {
        m_records.clear();
        m_ends.clear();
        forEachLine(text, [&](std::string_view line) {
            if (trimmed(line).empty())
                return;
            attempt(line, [&] { m_transcoder.append(m_root, line, m_records); });
            rows.push_back(line);
            m_ends.push_back(m_records.size());
        });
        m_decoder.begin(rows.size(), evidence);
        for (std::size_t row = 0, begin = 0; row < rows.size() && faults.empty();
             begin = m_ends[row++])
            attempt(rows[row], [&] {
                m_decoder.decode(asText(m_records).substr(begin, m_ends[row] - begin), 1);
            });
    }

    const Column &values(std::size_t column) const override { return m_decoder.columns()[column]; }

private:
    template<typename Action>
    void attempt(std::string_view line, Action action)
    {
        try {
            action();
        } catch (const Malformed &fault) {
            faults.push_back({line.data(), fault.cause});
        }
    }

    const DataType &m_root;
    JsonTranscoder m_transcoder;
    RecordDecoder m_decoder;
    Bytes m_records;
    std::vector<std::size_t> m_ends;
};

class JsonRecordSource final : public LineSource
{
public:
    JsonRecordSource(const std::shared_ptr<Input> &input, const ReadOptions &options,
                     const LineLayout &lines, std::unique_ptr<const AvroSchema> schema)
        : LineSource(input, options, lines)
        , m_schema(std::move(schema))
    {
    }

    QString format() const override { return QStringLiteral("avro-json"); }
    QList<Note> notes() const override
    {
        return RecordLayout(m_schema->root(), guess().evidence).notes();
    }

private:
    Schema schemaFor(const Evidence &evidence) const override
    {
        return RecordLayout(m_schema->root(), evidence).schema();
    }

    std::unique_ptr<LineParser> makeParser(const Guess &guess) const override
    {
        return std::make_unique<JsonRecordParser>(m_schema->root(), guess.evidence);
    }

    const std::unique_ptr<const AvroSchema> m_schema;
};

} // namespace

bool startsWithSchema(std::string_view head, const QString &fileName)
{
    const QByteArray text = QByteArray::fromStdString(headAsUtf8(head)).trimmed();
    if (!text.startsWith('{')
        || (!text.contains("\"fields\"") && !fileName.endsWith(u".avro", Qt::CaseInsensitive)))
        return false;
    if (const qsizetype end = text.indexOf(lineEndOf(text.toStdString()));
        end >= 0 || text.endsWith('}')) {
        const QJsonObject line =
            QJsonDocument::fromJson(text.left(end < 0 ? text.size() : end)).object();
        if (end >= 0 || !line.isEmpty())
            return line[u"type"] == QLatin1String("record") && line[u"fields"].isArray();
    }
    // The line is longer than the head.
    static const QRegularExpression fields(
        QStringLiteral(R"("fields"\s*:\s*\[\s*\{[^\]]*"type"\s*:)"));
    return fields.match(QString::fromUtf8(text)).hasMatch();
}

std::shared_ptr<Source> openJsonRecords(const std::shared_ptr<Input> &input,
                                        const ReadOptions &options, Job &job)
{
    const std::shared_ptr<Input> text = asUtf8(input, options.encoding, job);
    HeaderLines lines(*text, job);
    std::optional<std::string_view> line = lines.next();
    while (line && trimmed(*line).empty())
        line = lines.next();
    try {
        auto schema = std::make_unique<const AvroSchema>(
            QByteArray::fromStdString(std::string(line.value_or(""))));
        const RecordLayout layout(schema->root());
        const auto source = std::make_shared<JsonRecordSource>(
            text, options, lines.layoutOfRest(layout.cellsPerRow()), std::move(schema));
        source->guessFromFirstRows(job, layout.evidenceSize());
        return source;
    } catch (const Malformed &fault) {
        throw Error(lines.place(), fault.cause,
                    tr("The first line must hold the whole Avro schema."));
    }
}

} // namespace riffle::avro

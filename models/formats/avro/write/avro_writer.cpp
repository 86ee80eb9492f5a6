#include "formats/avro/write/avro_writer.h"

#include "formats/avro/codecs.h"
#include "formats/avro/value_spelling.h"
#include "formats/avro/write/record_encoder.h"
#include "formats/survey/spread_tensors.h"

#include <QCryptographicHash>

namespace riffle::avro {

namespace {

BlockCodec codecToWrite(const WriteOptions &options, Encoding encoding)
{
    const QString name = options.codec == u"zstd" ? QStringLiteral("zstandard") : options.codec;
    const qsizetype index = name.isEmpty() ? 0 : writtenCodecNames().indexOf(name);
    if (index < 0) {
        throw Error::wrongCall(tr("Riffle writes no Avro codec called “%1”.").arg(name),
                               tr("Choose one of %1.").arg(writtenCodecNames().join(u", ")));
    }
    if (index > 0 && encoding == Encoding::Json) {
        throw Error::wrongCall(tr("Avro’s JSON encoding has no codecs."),
                               tr("End the output’s name in .gz or .zst to compress it."));
    }
    if (options.samoa && BlockCodec(index) == BlockCodec::Zstandard)
        throw Error::wrongCall(tr("SAMOA does not read zstandard."), tr("Choose deflate."));
    return BlockCodec(index);
}

void encodeBlock(const RecordPlan &plan, BlockCodec codec, const WholeBatch &batch, Bytes &block)
{
    // The data's size goes before it, and nearly always takes three bytes. That spares a copy.
    constexpr std::size_t usualSizeBytes = 3;
    appendLong(std::int64_t(batch.rows), block);
    const std::size_t sizeAt = block.size();
    block.extend(usualSizeBytes);
    encodeRecords(plan, batch, block);
    const std::string_view records = asText(block).substr(sizeAt + usualSizeBytes);
    Bytes data;
    if (codec == BlockCodec::Null) {
        appendLong(std::int64_t(records.size()), data);
        if (data.size() == usualSizeBytes) {
            std::ranges::copy(data, &block[sizeAt]);
            return;
        }
        data.clear();
        data.append(records);
    } else {
        pack(codec, records, data);
    }
    block.resize(sizeAt);
    appendBytes(asText(data), block);
}

std::uint64_t writeContainer(Source &source, const RecordPlan &plan, BlockCodec codec,
                             StreamOutput &output, Job &job)
{
    const QByteArray schema = plan.schemaJson();
    // Where other writers draw the marker at random, the same table should give the same bytes.
    const std::string marker = QCryptographicHash::hash(schema, QCryptographicHash::Sha256)
                                   .left(syncMarkerSize)
                                   .toStdString();
    Bytes header;
    header.append(containerMagic);
    appendLong(2, header);
    for (const QByteArray &text : {QByteArray("avro.schema"), schema, QByteArray("avro.codec"),
                                   codecNames()[qsizetype(codec)].toUtf8()})
        appendBytes(text.toStdString(), header);
    appendLong(0, header);
    header.append(marker);
    output.write(asText(header));

    return writeBatches(source, *plan.schema, output, job, Cells::Values,
                        [&](const WholeBatch &batch, Bytes &block) {
                            encodeBlock(plan, codec, batch, block);
                            block.append(marker);
                        });
}

std::uint64_t writeJsonLines(Source &source, const RecordPlan &plan, StreamOutput &output, Job &job)
{
    const QByteArray json = plan.schemaJson();
    const AvroSchema schema(json);
    output.write((json + '\n').toStdString());
    return writeBatches(source, *plan.schema, output, job, Cells::Values,
                        [&](const WholeBatch &batch, Bytes &lines) {
                            Bytes records;
                            encodeRecords(plan, batch, records);
                            Cursor cursor(asText(records));
                            for (std::size_t row = 0; row < batch.rows; ++row) {
                                appendEncodedJson(schema.root(), cursor, lines);
                                lines.append('\n');
                            }
                        });
}

} // namespace

Written write(Source &source, const QString &path, Encoding encoding, const WriteOptions &options,
              Job &job)
{
    const BlockCodec codec = codecToWrite(options, encoding);
    const bool json = encoding == Encoding::Json;
    // It opens the output before it plans, so that a name that is taken is refused at once.
    const auto attempt = [&](Source &table, const auto &makePlan) {
        StreamOutput output(path, options.overwrite, job);
        const RecordPlan plan = makePlan();
        const std::uint64_t rows = json ? writeJsonLines(table, plan, output, job)
                                        : writeContainer(table, plan, codec, output, job);
        output.commit();
        return Written{rows};
    };

    try {
        if (options.samoa) {
            constexpr std::size_t widestSparse = 100'000;
            const auto table = spreadTensors(source, widestSparse);
            const std::size_t label = labelColumn(*table->schema(), options.label);
            return attempt(*table, [&] {
                return planForSamoa(source, surveyTable(*table, job), label, json);
            });
        }
        // The first rows usually show which columns have gaps and what the categories are.
        constexpr std::uint64_t firstRows = 10'000;
        try {
            if (canBeWrittenTwice(path))
                return attempt(source,
                               [&] { return planRecords(surveyTable(source, job, firstRows)); });
        } catch (const Unplanned &) {
            // This time they did not, so all of them are asked.
        }
        return attempt(source, [&] { return planRecords(surveyTable(source, job)); });
    } catch (const Unplanned &) {
        throw changedWhileRead(source);
    } catch (const Malformed &fault) {
        throw Error({.file = source.name()}, fault.cause, tr("Write the binary encoding instead."));
    }
}

} // namespace riffle::avro

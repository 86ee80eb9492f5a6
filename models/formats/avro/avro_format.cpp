#include "formats/avro/avro_format.h"

#include "formats/avro/binary.h"
#include "formats/avro/read/avro_sources.h"
#include "formats/avro/write/avro_writer.h"
#include "formats/declared/column_options.h"

namespace riffle {

namespace {

auto avroWriter(avro::Encoding encoding)
{
    return [encoding](Source &source, const QString &path, const WriteOptions &options, Job &job) {
        return avro::write(source, path, encoding, options, job);
    };
}

} // namespace

Format avroFormat()
{
    return {.name = QStringLiteral("avro"),
            .title = tr("Avro"),
            .endings = {QStringLiteral("avro")},
            .followable = false,
            .recognises = [](std::string_view head,
                             const QString &) { return head.starts_with(avro::containerMagic); },
            .open =
                [](const std::shared_ptr<Input> &input, const ReadOptions &options, Job &job) {
                    return withColumnOptions(avro::openContainer(input, job), options);
                },
            .write = avroWriter(avro::Encoding::Binary)};
}

Format avroJsonFormat()
{
    return {.name = QStringLiteral("avro-json"),
            .title = tr("Avro in JSON"),
            .endings = {QStringLiteral("avro")},
            .compressible = true,
            .recognises = avro::startsWithSchema,
            .open =
                [](const std::shared_ptr<Input> &input, const ReadOptions &options, Job &job) {
                    return withColumnOptions(avro::openJsonRecords(input, options, job), options);
                },
            .write = avroWriter(avro::Encoding::Json)};
}

} // namespace riffle

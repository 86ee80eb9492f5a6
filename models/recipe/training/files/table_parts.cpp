#include "core/wording.h"
#include "formats/sqlite/writing/database_writer.h"
#include "recipe/training/examples.h"
#include "recipe/training/files/part_files.h"
#include "steps/columns/retype.h"
#include "steps/derive/stored_copy.h"
#include "steps/order/shuffle.h"
#include "storage/system/file_names.h"

namespace riffle {

namespace {

DerivedColumn classNames(const Schema &schema, const TrainingLabel &label)
{
    DerivedColumn column = labelNumbers(schema, label);
    column.field.type = Type::Category;
    for (const QString &name : label.classes)
        column.field.labels.push_back(name.toStdString());
    column.make = [numbers = column.make, names = column.field.labels](
                      const Batch &batch, Column &scratch) -> const Column & {
        Column own;
        scratch.reset(Type::Category);
        for (const std::int64_t number : numbers(batch, own).integers)
            scratch.appendText(names[number]);
        return scratch;
    };
    return column;
}

DerivedColumn numericFeature(const Schema &schema, std::size_t column)
{
    if (schema[column].type != Type::Boolean)
        return {schema[column], column};
    return retypedColumn(schema, column, {schema[column].name, Type::Integer}, Misfits::Stop);
}

/// The split's column comes last, to be dropped once the parts are apart.
DerivedColumns tableColumns(const Schema &schema, const TrainingOutput &output)
{
    DerivedColumns columns;
    if (DerivedColumn joined = joinedFeatures(schema, output); joined.field.sparse) {
        columns.push_back(std::move(joined));
    } else {
        for (const std::size_t column : featureColumns(schema, output))
            columns.push_back(numericFeature(schema, column));
    }
    if (const auto weight = schema.find(output.weight))
        columns.push_back({.field = schema[*weight], .origin = weight, .isWeight = true});
    const bool byName = trainingPresetNamed(output.preset).namesClasses;
    for (const TrainingLabel &label : output.labels) {
        columns.push_back(byName && !label.classes.isEmpty() ? classNames(schema, label)
                                                             : labelNumbers(schema, label));
        columns.back().isLabel = true;
    }
    if (const auto parts = partColumn(schema))
        columns.push_back({schema[*parts], parts});
    return columns;
}

/// Each part as a table of its own, in the order of TrainingOutput::parts.
std::vector<std::shared_ptr<Source>> tablesOfParts(const PartRequest &request, Job &job)
{
    const auto plan = [output = request.output](const Schema &schema) {
        return tableColumns(schema, output);
    };
    // Formats read a table more than once, and so does each part.
    auto ordered =
        inExportOrder(deriveColumns(request.table, plan, Packing::OwnValues), request, job);
    for (auto &rows : ordered)
        rows = storedCopy(rows, job);

    std::vector<std::shared_ptr<Source>> tables;
    for (const Part part : request.output.parts) {
        const auto &rows =
            request.output.shuffled.contains(part) ? ordered.front() : ordered.back();
        tables.push_back(withoutParts(rowsOfParts(rows, {part}, job)));
    }
    return tables;
}

} // namespace

std::vector<std::shared_ptr<Source>> inExportOrder(const std::shared_ptr<Source> &table,
                                                   const PartRequest &request, Job &job)
{
    const QList<Part> &mixed = request.output.shuffled;
    QList<Part> inOrder = request.output.parts;
    inOrder.removeIf([&](Part part) { return mixed.contains(part); });
    if (mixed.isEmpty())
        return {table};
    if (inOrder.isEmpty())
        return {shuffled(table, request.seed)};
    return {shuffled(rowsOfParts(table, mixed, job), request.seed),
            rowsOfParts(table, inOrder, job)};
}

WrittenParts writeTableParts(const PartRequest &request, Job &job)
{
    const TrainingPreset &preset = trainingPresetNamed(request.output.preset);
    const Format &format = formatForOutput({}, preset.format);
    const auto tables = tablesOfParts(request, job);
    WrittenParts written;
    for (std::size_t i = 0; i < tables.size(); ++i) {
        const Part part = request.output.parts[qsizetype(i)];
        const QString file = partName(part) + QChar(u'.') + format.endings.front();
        job.beginStage(tr("Writing %1").arg(file));
        const Written table = format.write(*tables[i], request.folder.filePath(file),
                                           {.header = true, .samoa = preset.name == u"samoa"}, job);
        written.rows[std::size_t(part)] = table.rows;
        written.files[partName(part)] = QJsonObject{{"table", file}};
        if (part == Part::Train)
            written.notes = table.notes;
    }
    return written;
}

WrittenParts writeSqliteParts(const PartRequest &request, Job &job)
{
    const auto tables = tablesOfParts(request, job);
    sqlite::DatabaseWriter database(pathIn(request.folder, request.fileName),
                                    sqlite::DatabaseWriter::Create, job);
    WrittenParts written;
    job.beginStage(tr("Writing"));
    for (std::size_t i = 0; i < tables.size(); ++i) {
        const Part part = request.output.parts[qsizetype(i)];
        written.rows[std::size_t(part)] = database.load(*tables[i], partName(part)).rows;
        written.files[partName(part)] = QJsonObject{{"table", request.fileName}};
    }
    database.commit();
    return written;
}

} // namespace riffle

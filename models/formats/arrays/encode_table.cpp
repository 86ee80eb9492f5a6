#include "formats/arrays/encode_table.h"

#include "formats/arrays/cell_coding.h"
#include "formats/survey/batch_writing.h"
#include "formats/survey/table_survey.h"
#include "storage/compression/codec.h"
#include "storage/disk_space.h"

namespace riffle {

namespace {

/// The most that is encoded at once. Padded text and sparse rows can grow a thousandfold.
constexpr std::size_t encodedAtOnce = 8 * MiB;

const Column &cellsFor(const Slot &slot, const Batch &batch, std::size_t column, Column &scratch)
{
    return isTextual(slot.field.type) ? batch.texts(column, scratch)
                                      : batch.values(column, scratch);
}

/// `cells(slot, column)` gives the values for a slot.
template<typename Cells>
std::vector<Bytes> encodeRows(const std::vector<ArrayPlan> &plans, const Schema &schema,
                              std::size_t first, std::size_t rows, Cells cells)
{
    std::vector<Bytes> arrays;
    for (const auto &[columns, layout] : plans) {
        Bytes &bytes = arrays.emplace_back(rows * layout.rowBytes);
        for (std::size_t i = 0; i < columns.size(); ++i) {
            encodeCells(cells(layout.cells[i], columns[i]), schema[columns[i]], first, rows,
                        layout.cells[i], bytes.data(), layout.rowBytes);
        }
    }
    return arrays;
}

std::shared_ptr<std::vector<Column>> copyOfCells(const std::vector<ArrayPlan> &plans,
                                                 const Batch &batch, Column &scratch)
{
    auto copy = std::make_shared<std::vector<Column>>(batch.schema().size());
    for (const auto &[columns, layout] : plans) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const Column &cells = cellsFor(layout.cells[i], batch, columns[i], scratch);
            (*copy)[columns[i]].type = cells.type;
            (*copy)[columns[i]].append(cells, 0, batch.rows());
        }
    }
    return copy;
}

} // namespace

std::vector<std::size_t> ArrayPlan::cellShape() const
{
    return layout.cells.size() == 1 ? layout.cells[0].field.shape
                                    : std::vector{layout.cells.size()};
}

ArrayPlan recordPlan(const Survey &survey, const std::vector<std::size_t> &columns,
                     Coding textCoding)
{
    ArrayPlan plan{.columns = columns};
    for (const std::size_t column : columns)
        plan.layout.append(survey.slotFor(column, textCoding));
    return plan;
}

ArrayPlan uniformPlan(const Survey &survey, const std::vector<std::size_t> &columns,
                      Element element, bool swapped)
{
    ArrayPlan plan{.columns = columns};
    for (const std::size_t column : columns) {
        const Field &field = survey.schema()[column];
        Slot slot = numberSlot(element, swapped);
        slot.field.name = field.name;
        plan.layout.append(field.type == Type::Tensor ? *tensorSlot(slot, field.shape) : slot);
    }
    return plan;
}

void encodeTable(Source &source, const Survey &survey, const std::vector<ArrayPlan> &plans,
                 const QString &path, Job &job, const TakeRows &take)
{
    std::size_t rowBytes = 0;
    for (const ArrayPlan &plan : plans)
        rowBytes += blockBytes({}, plan.layout.rowBytes, path);
    if (path != u"-" && withoutCompressionEnding(path) == path)
        requireFreeSpace(path, survey.rows() * rowBytes);

    const std::size_t slice = std::max<std::size_t>(1, encodedAtOnce / rowBytes);
    std::vector<Column> scratch(job.threads());
    std::uint64_t written = 0;
    const auto encode = [&](const Batch &batch, std::size_t worker) -> Commit {
        requireSchema(batch, survey.schema());
        const std::size_t rows = batch.rows();
        if (rows <= slice) {
            const auto cells = [&](const Slot &slot, std::size_t column) -> const Column & {
                const Column &own = cellsFor(slot, batch, column, scratch[worker]);
                survey.countMissingTensors(column, own);
                return own;
            };
            return [&, rows, arrays = encodeRows(plans, survey.schema(), 0, rows, cells)] {
                take(arrays);
                written += rows;
            };
        }
        return [&, rows, copy = copyOfCells(plans, batch, scratch[worker])] {
            const auto cells = [&](const Slot &, std::size_t column) -> const Column & {
                return (*copy)[column];
            };
            for (std::size_t column = 0; column < copy->size(); ++column)
                survey.countMissingTensors(column, (*copy)[column]);
            for (std::size_t first = 0; first < rows; first += slice) {
                job.checkpoint();
                take(encodeRows(plans, survey.schema(), first, std::min(slice, rows - first),
                                cells));
            }
            written += rows;
        };
    };
    source.scan(job, {.bytesPerWorker = 2 * encodedAtOnce}, encode);
    if (written != survey.rows())
        throw changedWhileRead(source);
}

} // namespace riffle

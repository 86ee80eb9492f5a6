#include "checks/scan/table_sample.h"

#include "core/wording.h"
#include "statistics/value_key.h"

#include <cmath>
#include <map>

namespace riffle {

namespace {

constexpr std::size_t mostSampledRows = 50'000;
constexpr std::size_t sampledRuns = 250;
constexpr std::size_t longestSampledText = 200;

std::size_t bytesPerSampledRow(const Source &source, std::uint64_t rows)
{
    const std::size_t recordBytes = source.estimatedBytes() / std::max<std::uint64_t>(rows, 1);
    std::size_t bytes = 1;
    std::size_t texts = 0;
    const auto schema = source.schema();
    for (const Field &field : schema->fields) {
        texts += isTextual(field.type);
        bytes += field.sparse ? 2 * recordBytes
                 : field.type == Type::Tensor
                     ? field.bytesPerCell()
                     : 1 + sizeof(double) * (isTextual(field.type) ? 2 : 1);
    }
    return bytes + std::min(recordBytes, texts * longestSampledText);
}

} // namespace

TableSample::TableSample(const Source &source, std::uint64_t rows, std::size_t bytes, bool inRuns)
    : m_schema(source.schema())
    , m_cells(m_schema)
{
    const std::size_t fitting =
        std::clamp<std::size_t>(bytes / bytesPerSampledRow(source, rows), 1, mostSampledRows);
    const std::size_t wanted = std::min<std::uint64_t>(rows, fitting);
    m_whole = wanted == rows;
    // One run from each equal stretch, at a random place so that no period in the data hides.
    const std::size_t runs = inRuns ? std::min(wanted, sampledRuns) : wanted;
    const auto startOf = [&](std::size_t run) {
        return rows / runs * run + rows % runs * run / runs;
    };
    for (std::size_t run = 0; run < runs; ++run) {
        const std::size_t length = wanted / runs;
        const std::uint64_t slack = startOf(run + 1) - startOf(run) - length;
        const std::uint64_t first = startOf(run) + scrambled(run) % (slack + 1);
        for (std::size_t i = 0; i < length; ++i)
            m_positions.push_back(first + i);
    }
}

TableSample::Picker::Picker(TableSample &sample, const Batch &batch)
    : m_sample(sample)
    , m_firstRow(batch.firstRow)
    , m_positions(std::ranges::lower_bound(sample.m_positions, batch.firstRow),
                  std::ranges::lower_bound(sample.m_positions, batch.firstRow + batch.rows()))
{
    if (!m_positions.empty())
        m_cells = std::make_shared<StoredBatch>(sample.m_schema);
}

void TableSample::Picker::take(std::size_t column, const Column &values)
{
    for (const std::uint64_t position : m_positions) {
        const std::size_t row = position - m_firstRow;
        if (isTextual(values.type) && !values.missing[row])
            m_cells->column(column).appendText(values.texts[row].substr(0, longestSampledText));
        else
            m_cells->column(column).append(values, row, 1);
    }
}

Commit TableSample::Picker::commit() const
{
    return [&all = m_sample.m_cells, cells = m_cells] {
        for (std::size_t i = 0; cells && i < all.schema().size(); ++i)
            all.column(i).append(cells->column(i), 0, cells->column(i).size());
    };
}

void TableSample::fetch(Source &source, Job &job)
{
    const std::size_t length = rows() / std::min(rows(), sampledRuns);
    for (std::size_t first = 0; first < rows(); first += length) {
        const auto run = fetchRows(source, job, m_positions[first], length, Cells::Values);
        Picker picker(*this, *run);
        for (std::size_t i = 0; i < schema().size(); ++i)
            picker.take(i, run->column(i));
        picker.commit()();
    }
}

void TableSample::place(const TableSummary &summary, Job &job)
{
    m_cells.finish();
    if (m_cells.rows() != rows())
        throw Error({}, tr("The table changed while it was being checked."), tr("Check it again."));
    m_placed.resize(schema().size());
    Workers(job, MiB).run([&](std::uint64_t column, std::size_t) -> std::optional<Commit> {
        if (column >= schema().size())
            return std::nullopt;
        if (summary.columns[column].type != Type::Text)
            m_placed[column] = placeColumn(column);
        return Commit();
    });
}

std::unique_ptr<TableSample::Placed> TableSample::placeColumn(std::size_t column) const
{
    auto placed =
        std::make_unique<Placed>(Placed{.axis = CellAxis(schema()[column], {&cells(column)})});
    placed->places.resize(rows());
    for (std::uint32_t row = 0; row < rows(); ++row) {
        placed->places[row] = placed->axis.placeOf(cells(column), row);
        if (!std::isnan(placed->places[row]))
            placed->ascending.push_back(row);
    }
    std::ranges::stable_sort(placed->ascending, {},
                             [&](std::uint32_t row) { return placed->places[row]; });
    return placed;
}

Chart TableSample::scatter(std::size_t x, std::size_t y, std::optional<std::size_t> classes) const
{
    constexpr std::size_t mostPoints = 2000;
    constexpr std::size_t mostColours = 8;
    const Placed *const colours = classes ? placed(*classes) : nullptr;
    std::map<double, Series> byClass;
    Series others{.kind = Series::Kind::Points, .name = colours ? tr("other") : QString()};
    for (std::size_t row = 0; row < rows(); ++row) {
        if (scrambled(row) % rows() >= mostPoints)
            continue;
        const double key = colours ? colours->places[row] : undefined;
        const bool coloured =
            !std::isnan(key) && (byClass.size() < mostColours - 1 || byClass.contains(key));
        (coloured ? byClass[key] : others)
            .marks.push_back({placed(x)->places[row], placed(y)->places[row]});
    }

    Chart chart{.title = tr("%1 against %2").arg(schema()[y].name, schema()[x].name),
                .x = placed(x)->axis.axis(),
                .y = placed(y)->axis.axis(),
                .legend = !byClass.empty()};
    for (auto &[key, series] : byClass) {
        chart.series.push_back({.kind = Series::Kind::Points,
                                .name = colours->axis.axis().textOf(key),
                                .colour = chart.series.size(),
                                .marks = std::move(series.marks)});
    }
    others.colour = byClass.empty() ? 0 : mostColours - 1;
    if (!others.marks.empty())
        chart.series.push_back(std::move(others));
    return chart;
}

} // namespace riffle

#include "recipe/batches/mini_batches.h"

#include "core/sparse.h"
#include "core/wording.h"
#include "recipe/batches/batch_recipe.h"
#include "recipe/batches/block_mixer.h"
#include "recipe/training/examples.h"
#include "recipe/training/files/part_files.h"
#include "steps/derive/cells.h"
#include "steps/derive/stored_copy.h"
#include "steps/order/shuffle.h"

namespace riffle {

namespace {

/// Unwinds once no more batches are wanted.
struct EnoughBatches
{
};

/// Cuts the examples that it is given into mini-batches.
class BatchCutter
{
public:
    BatchCutter(const MiniBatchOptions &options, std::function<bool(const MiniBatch &)> take)
        : m_options(options)
        , m_take(std::move(take))
    {
    }

    std::uint64_t epoch() const { return m_batch.epoch; }

    /// Starts an attempt. After a revised guess, the rows that went out already are passed over.
    void begin(const Field &features, const TrainingOutput &output, bool wholeLabels)
    {
        if (m_rowsOut > 0 && m_featureShape != features.shape) {
            throw Error(
                {}, tr("Late rows changed the features, after batches had gone out."),
                tr("Name the columns' types (--type), or shuffle, which reads all rows first."));
        }
        m_featureShape = features.shape;
        m_labelShape = labelShape(output);
        m_width = features.elementsPerCell();
        m_batch.y.element = wholeLabels ? Element::I64 : Element::F32;
        m_toSkip = m_rowsOut;
        forget();
    }

    void add(const Column &features, const Column &labels, std::size_t row)
    {
        if (m_toSkip > 0) {
            --m_toSkip;
            return;
        }
        const std::size_t bytes = m_width * sizeof(float);
        char *cell = m_batch.x.bytes.extend(bytes);
        if (features.isSparse())
            expandSparseRow(features, row, std::span(reinterpret_cast<float *>(cell), m_width));
        else
            std::memcpy(cell, &features.elements[row * bytes], bytes);
        const std::size_t count = m_labelShape.empty() ? 1 : m_labelShape.front();
        appendAs(m_batch.y.element,
                 {reinterpret_cast<const double *>(labels.elements.data()) + row * count, count},
                 m_batch.y.bytes);
        if (++m_rows == m_options.size)
            send();
    }

    void endEpoch()
    {
        if (m_rows > 0 && !m_options.dropLast)
            send();
        if (m_batch.index == 0 && m_rows == 0) {
            throw Error({}, tr("The part “%1” has no rows.").arg(partName(m_options.part)),
                        tr("Choose another part, or change the recipe's split or filters."));
        }
        if (m_batch.index == 0) {
            throw Error(
                {}, tr("The part “%1” has too few rows for a batch.").arg(partName(m_options.part)),
                tr("Choose another part or a smaller size."));
        }
        forget();
        m_rowsOut = 0;
        m_batch.index = 0;
        if (++m_batch.epoch == m_options.epochs)
            throw EnoughBatches();
    }

private:
    void send()
    {
        m_batch.x.shape = m_featureShape;
        m_batch.y.shape = m_labelShape;
        for (MiniArray *array : {&m_batch.x, &m_batch.y})
            array->shape.insert(array->shape.begin(), m_rows);
        if (!m_take(m_batch))
            throw EnoughBatches();
        ++m_batch.index;
        m_rowsOut += m_rows;
        forget();
    }

    void forget()
    {
        m_rows = 0;
        m_batch.x.bytes.clear();
        m_batch.y.bytes.clear();
    }

    const MiniBatchOptions &m_options;
    std::function<bool(const MiniBatch &)> m_take;
    std::vector<std::size_t> m_featureShape;
    std::vector<std::size_t> m_labelShape;
    std::size_t m_width = 0;
    MiniBatch m_batch;
    std::size_t m_rows = 0;
    std::uint64_t m_rowsOut = 0; ///< In this epoch.
    std::uint64_t m_toSkip = 0;
};

/// The work that is left for the cutter once a batch of examples is gone.
Commit cutLater(const Batch &examples, Part part, BatchCutter &cutter)
{
    struct Held
    {
        Column features;
        Column labels;
        Buffer<Part> parts;
    };
    const auto held = std::make_shared<Held>();
    editableValues(examples, FeatureValues, held->features);
    editableValues(examples, LabelValues, held->labels);
    readParts(examples, partColumn(examples.schema()), held->parts);
    return [held, part, &cutter] {
        for (std::size_t row = 0; row < held->parts.size(); ++row) {
            if (held->parts[row] == part)
                cutter.add(held->features, held->labels, row);
        }
    };
}

void cutInOrder(Source &examples, Part part, BatchCutter &cutter, Job &job)
{
    examples.scan(job, {.bytesPerWorker = 8 * MiB},
                  [&](const Batch &batch, std::size_t) { return cutLater(batch, part, cutter); });
}

/// The same for any budget, since the order of the rows depends on it.
std::uint64_t bytesPerRowOf(Source &examples, Job &job)
{
    const Field features = (*examples.schema())[FeatureValues];
    if (!features.sparse)
        return features.bytesPerCell() + 32;
    std::atomic<std::uint64_t> stored = 0;
    examples.scan(job, {}, [&](const Batch &batch, std::size_t) {
        Column scratch;
        stored += batch.values(FeatureValues, scratch).indices.size();
        return Commit();
    });
    return 12 * stored / std::max<std::uint64_t>(*examples.rowCount(), 1) + 32;
}

[[noreturn]] void cutMixed(std::shared_ptr<Source> examples, const MiniBatchOptions &options,
                           Seed seed, BatchCutter &cutter, Job &job)
{
    constexpr std::size_t rowsAtOnce = 256;
    if (options.part != Part::Train || partColumn(*examples->schema()))
        examples = rowsOfParts(examples, {options.part}, job);
    const bool full = options.mixing == Mixing::Full;
    examples = storedCopy(full ? shuffled(examples, seed) : examples, job);
    const std::uint64_t bytesPerRow = bytesPerRowOf(*examples, job);
    job.beginStage(tr("Batching"));
    if (full) {
        cutInOrder(*examples, options.part, cutter, job);
        cutter.endEpoch();
    }
    for (;; cutter.endEpoch()) {
        seed.epoch = cutter.epoch() + 1;
        mixBlocks(*examples, bytesPerRow, seed, job, [&](Records records) {
            for (std::size_t first = 0; first < records.size(); first += rowsAtOnce) {
                job.checkpoint();
                const auto some =
                    records.subspan(first, std::min(rowsAtOnce, records.size() - first));
                cutLater(*examples->unpack(some), options.part, cutter)();
            }
        });
    }
}

MiniBatchLayout layoutOf(const Schema &schema, const BatchRecipe &recipe)
{
    MiniBatchLayout layout{.notes = recipe.notes};
    for (const std::size_t column : featureColumns(schema, recipe.output))
        layout.columns << schema[column].name;
    for (const TrainingLabel &label : recipe.output.labels)
        layout.labels << label.column;
    return layout;
}

/// An export's own batches have the labels that its files have.
bool hasWholeLabels(const Schema &schema, const TrainingOutput &output, bool exported)
{
    return std::ranges::all_of(output.labels, [&](const TrainingLabel &label) {
        return !label.classes.isEmpty()
               || (!exported && schema[schema.indexOf(label.column)].type == Type::Integer);
    });
}

} // namespace

void forEachMiniBatch(const Recipe &recipe, std::shared_ptr<Source> source,
                      const MiniBatchOptions &options, Job &job,
                      const std::function<void(const MiniBatchLayout &)> &begin,
                      const std::function<bool(const MiniBatch &)> &take)
{
    if (options.size == 0)
        throw Error::wrongCall(tr("A batch needs at least one row."), tr("Give its size."));
    Pipeline pipeline(recipe, std::move(source));
    BatchCutter cutter(options, take);
    bool begun = false;
    const auto attempt = [&] {
        const bool streams = options.mixing == Mixing::None;
        job.beginStage(tr("Reading"));
        const AppliedSteps applied = streams ? pipeline.attempt(job) : pipeline.settled(job);
        if (options.part != Part::Train && !partColumn(*applied.result()->schema())) {
            throw Error(
                {},
                tr("The rows are not split, so there is no part “%1”.").arg(partName(options.part)),
                tr("Add a split to the recipe, or use an export's recipe."));
        }
        BatchRecipe numbers = batchRecipeFor(applied, options.labels, job);
        std::shared_ptr<Source> table = applied.result();
        for (Step &step : numbers.steps)
            table = applyStep(step, table, {.job = job});

        const auto examples = asExamples(table, numbers.output);
        const Field features = (*examples->schema())[FeatureValues];
        if (options.size > resources().memory / 2 / sizeof(float) / features.elementsPerCell()) {
            throw Error::wrongCall(tr("A batch of %1 does not fit the memory budget.")
                                       .arg(counted(options.size, tr("row"), tr("rows"))),
                                   tr("Choose a smaller size, or raise the budget."));
        }
        cutter.begin(
            features, numbers.output,
            hasWholeLabels(*table->schema(), numbers.output, !recipe.output.training.isEmpty()));
        if (!std::exchange(begun, true))
            begin(layoutOf(*table->schema(), numbers));
        const Seed seed{options.seed.value_or(recipe.seed), std::uint64_t(recipe.steps.size())};
        if (!streams)
            cutMixed(examples, options, seed, cutter, job);
        for (job.beginStage(tr("Batching"));; cutter.endEpoch())
            cutInOrder(*examples, options.part, cutter, job);
    };
    try {
        withRestart(attempt);
    } catch (const EnoughBatches &) {
        return;
    }
}

} // namespace riffle
